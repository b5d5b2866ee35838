#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace sortie::testing {

/// An empty folder, removed with this object.
class ScratchFolder {
 public:
  ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  [[nodiscard]] std::string read(const std::string& file) const;
  void write(const std::string& file, std::string_view text) const;

 private:
  std::filesystem::path path_;
};

}  // namespace sortie::testing
