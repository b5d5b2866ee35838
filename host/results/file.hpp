#pragma once

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <string_view>

namespace sortie {

/// A file being written. Every failure throws, with its name.
class File {
 public:
  File(std::filesystem::path path, const char* mode);

  void write(std::string_view bytes);
  void seek(std::uint64_t offset);
  /// Hands what was written to the system, where it outlives the process.
  void flush();
  /// Puts it on the disk. A full disk shows here at the latest.
  void sync();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

 private:
  void check(bool succeeded) const;

  std::filesystem::path path_;
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_;
};

/// A file that appears under its name whole, or not at all.
class PendingFile : public File {
 public:
  explicit PendingFile(const std::filesystem::path& path)
      : File(path.string() + ".partial", "wb") {}
  PendingFile(const PendingFile&) = delete;
  PendingFile& operator=(const PendingFile&) = delete;
  ~PendingFile();

  void publish();
};

}  // namespace sortie
