#pragma once

#include <cstdio>
#include <filesystem>
#include <memory>
#include <string_view>

namespace sortie {

/// A file that appears under its name whole, or not at all. Every failure throws.
class PendingFile {
 public:
  explicit PendingFile(std::filesystem::path path);
  PendingFile(const PendingFile&) = delete;
  PendingFile& operator=(const PendingFile&) = delete;
  ~PendingFile();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

  void write(std::string_view text);
  /// Puts what was written on the disk. A full disk shows here at the latest.
  void flush();
  /// Gives a flushed file its name.
  void publish();

 private:
  [[noreturn]] void fail() const;

  std::filesystem::path path_, partial_;
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_;
};

}  // namespace sortie
