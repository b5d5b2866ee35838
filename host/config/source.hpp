#pragma once

// A GIS file is often several: a Shapefile has its .shx and .dbf, and a grid its .prj.

#include <filesystem>
#include <string>
#include <string_view>

#include "host/config/input_file.hpp"

namespace sortie {

/// An input file, with the side files that belong to it.
struct Source {
  std::string path;  // As the user gave it. After a "#" it may name a layer or a sheet.
  InputFiles files;  // Itself under that path, and its side files under theirs.

  /// Reads it from the disk, where its path starts at `folder`.
  static Source read(const std::string& path, const std::filesystem::path& folder = {});
  /// Picks it out of files that were read before.
  static Source among(const InputFiles& known, const std::string& path);
  static Source holding(std::string contents, const std::string& path = "text");

  [[nodiscard]] const std::string& contents() const { return files.at(path)->contents; }
  /// The contents of the side file with this extension, or nothing.
  [[nodiscard]] std::string_view side(std::string_view extension) const;
  /// Its path without the layer, and the layer, which may be empty.
  [[nodiscard]] std::filesystem::path file() const;
  [[nodiscard]] std::string layer() const;
  /// In lower case, with its dot.
  [[nodiscard]] std::string extension() const;
  /// It differs between sources that may be read differently.
  [[nodiscard]] std::string fingerprint() const;
};

}  // namespace sortie
