#include "host/config/source.hpp"

#include <algorithm>
#include <boost/algorithm/string.hpp>
#include <vector>

#include "host/base/error.hpp"
#include "host/config/json_text.hpp"

namespace sortie {
namespace {

std::vector<std::string> side_extensions(const std::string& own) {
  if (own == ".shp") return {".shx", ".dbf", ".prj", ".cpg"};
  if (own == ".tif" || own == ".tiff") return {".tfw", ".wld", ".prj", own + ".aux.xml"};
  if (own == ".npy") return {".wld", ".prj"};
  if (own == ".asc" || own == ".txt" || own == ".grd" || own == ".csv") return {".prj"};
  return {};
}

std::string side_path(const Source& source, std::string_view extension) {
  return source.file().replace_extension(extension).string();
}

/// A GIS saves a raster's statistics in .aux.xml whenever it draws it. Those are no input.
bool is_only_statistics(const std::string& extension, std::string_view contents) {
  return extension.ends_with(".aux.xml") &&
         std::ranges::none_of(
             std::array{"<SRS", "<GeoTransform", "<NoDataValue", "<Scale", "<Offset"},
             [&](const char* tag) { return boost::contains(contents, tag); });
}

/// A table may share its name with a GIS file, whose .prj it then is.
bool has_namesake(const std::filesystem::path& file) {
  return std::ranges::any_of(std::array{".shp", ".asc", ".tif"}, [&](const char* extension) {
    std::error_code absent;
    return std::filesystem::exists(std::filesystem::path(file).replace_extension(extension),
                                   absent);
  });
}

std::shared_ptr<const InputFile> read_input_file(const std::filesystem::path& path) {
  return std::make_shared<const InputFile>(read_text_file(path, InputFile::kLargestBytes));
}

}  // namespace

Source Source::read(const std::string& path, const std::filesystem::path& folder) {
  Source source{.path = path, .files = {}};
  const std::filesystem::path file = folder / source.file();
  source.files[path] = read_input_file(file);
  std::error_code absent;
  if (std::filesystem::file_size(file.string() + "-wal", absent) > 0 && !absent)
    throw InputError("a GIS holds changes to it in {}-wal; close it there",
                     file.filename().string());
  if (source.extension() == ".csv" && has_namesake(file)) return source;
  for (const std::string& extension : side_extensions(source.extension())) {
    for (const std::string& spelling : {extension, boost::to_upper_copy(extension)}) {
      const std::filesystem::path side = folder / side_path(source, spelling);
      if (!std::filesystem::is_regular_file(side, absent)) continue;
      const auto found = reading(side.string(), [&] { return read_input_file(side); });
      if (!is_only_statistics(extension, found->contents))
        source.files.emplace(side_path(source, extension), found);
    }
  }
  return source;
}

Source Source::among(const InputFiles& known, const std::string& path) {
  Source source{.path = path, .files = {{path, known.at(path)}}};
  for (const std::string& extension : side_extensions(source.extension())) {
    if (const auto side = known.find(side_path(source, extension)); side != known.end())
      source.files.insert(*side);
  }
  return source;
}

Source Source::holding(std::string contents, const std::string& path) {
  return {.path = path, .files = {{path, std::make_shared<const InputFile>(std::move(contents))}}};
}

std::string_view Source::side(std::string_view extension) const {
  const auto found = files.find(side_path(*this, extension));
  return found == files.end() ? std::string_view() : found->second->contents;
}

std::filesystem::path Source::file() const {
  for (const char* ending :
       {".gpkg#", ".kml#", ".kmz#", ".gpx#", ".zip#", ".xlsx#", ".xls#", ".ods#"}) {
    if (const auto found = boost::ifind_first(path, ending))
      return std::string(path.begin(), found.end() - 1);
  }
  return path;
}

std::string Source::layer() const {
  return path.substr(std::min(file().string().size() + 1, path.size()));
}

std::string Source::extension() const { return boost::to_lower_copy(file().extension().string()); }

std::string Source::fingerprint() const {
  std::string text = extension() + layer();
  for (const auto& [name, each] : files) text += each->checksum;
  return text;
}

}  // namespace sortie
