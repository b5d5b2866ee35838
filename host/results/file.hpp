#pragma once

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <string_view>

namespace sortie {

/// Whether `path` still names the file that a descriptor has open.
bool is_open_at(int descriptor, const std::filesystem::path& path);

/// A file being written. Every failure throws, with its name.
class File {
 public:
  File(const std::filesystem::path& path, const char* mode) : File(path, mode, path) {}

  void write(std::string_view bytes);
  void seek(std::uint64_t offset);
  /// Hands what was written to the system, where it outlives the process.
  void flush();
  /// Puts it on the disk. A full disk shows here at the latest.
  void sync();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  [[nodiscard]] bool is_at(const std::filesystem::path& path) const;

 protected:
  /// Opens `path`, and calls it `name` in messages.
  File(std::filesystem::path path, const char* mode, std::filesystem::path name);
  [[nodiscard]] const std::filesystem::path& name() const { return name_; }

 private:
  void check(bool succeeded) const;

  std::filesystem::path path_, name_;
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_;
};

/// A file that appears under its name whole, or not at all. Until then it has a name that no other
/// process shares.
class PendingFile : public File {
 public:
  /// Throws InputError if it would replace something that Sortie did not write.
  explicit PendingFile(const std::filesystem::path& path);
  PendingFile(const PendingFile&) = delete;
  PendingFile& operator=(const PendingFile&) = delete;
  ~PendingFile();

  void publish();

  /// Removes those of a folder that killed processes have left behind.
  static void remove_stale(const std::filesystem::path& folder);
};

}  // namespace sortie
