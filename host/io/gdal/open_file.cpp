#include "host/io/gdal/open_file.hpp"

#include <algorithm>
#include <boost/algorithm/string.hpp>
#include <filesystem>

#include "host/base/error.hpp"

namespace sortie::gdal {
namespace {

struct Formats {
  unsigned kind;
  std::vector<std::string> drivers;
  const char* names;
};

Formats formats_of(Content content) {
  if (content == Content::kArrays) return {GDAL_OF_MULTIDIM_RASTER, {"netCDF"}, "NetCDF (.nc)"};
  if (content == Content::kRaster)
    return {GDAL_OF_RASTER,
            {"GTiff", "AAIGrid", "GPKG"},
            "GeoTIFF, GeoPackage, an ESRI ASCII grid, .npy or CSV"};
  return {
      GDAL_OF_VECTOR,
      {"GeoJSON", "GPKG", "ESRI Shapefile", "FlatGeobuf", "LIBKML", "GPX", "XLSX", "XLS", "ODS"},
      "CSV UTF-8, .xlsx, .xls, .ods, GeoPackage, Shapefile, GeoJSON, FlatGeobuf, KML, KMZ or GPX"};
}

/// Workbooks and KMZ files are zip archives too. Their pictures are never unpacked.
void check_unpacked_size(const std::string& archive) {
  constexpr std::int64_t kMostMegabytes = 64;
  std::int64_t bytes = 0;
  for (const std::string& member : files_under(archive)) {
    const auto has_ending = [&](const char* ending) { return boost::iends_with(member, ending); };
    VSIStatBufL status{};
    if (std::ranges::none_of(std::array{".jpg", ".jpeg", ".png"}, has_ending) &&
        GDAL(VSIStatL)(fmt::format("{}/{}", archive, member).c_str(), &status) == 0)
      bytes += status.st_size;
  }
  if (bytes > kMostMegabytes << 20)
    throw InputError("it unpacks to {} MB, and the limit is {}; save only the part that you need",
                     bytes >> 20, kMostMegabytes);
}

/// The one Shapefile in an archive, or that of this name.
std::string shapefile_in(const std::string& archive, const std::string& name) {
  std::vector<std::filesystem::path> found;
  for (const std::filesystem::path member : files_under(archive)) {
    const std::string stem = member.stem();
    if (boost::iends_with(member.string(), ".shp") && !stem.starts_with('.') &&
        (name.empty() || stem == name))
      found.push_back(member);
  }
  if (found.empty())
    throw InputError("it holds no such Shapefile; unpack it, and name the file that you mean");
  if (found.size() > 1)
    throw InputError("it holds {} Shapefiles; name one, as in file.zip#{}", found.size(),
                     found.front().stem().string());
  return fmt::format("{}/{}", archive, found.front().string());
}

}  // namespace

OpenFile::OpenFile(const Source& source, Content content) {
  session_.configure("AAIGRID_DATATYPE", "Float64");
  // Sortie finds a sheet's headings itself, below any titles.
  for (const char* option : {"OGR_XLSX_HEADERS", "OGR_XLS_HEADERS", "OGR_ODS_HEADERS"})
    session_.configure(option, "DISABLE");
  for (const char* option : {"OGR_XLSX_FIELD_TYPES", "OGR_XLS_FIELD_TYPES", "OGR_ODS_FIELD_TYPES"})
    session_.configure(option, "STRING");

  const std::size_t stem_size = source.file().replace_extension().string().size();
  for (const auto& [path, file] : source.files)
    folder_.add("file" + (path == source.path ? source.extension() : path.substr(stem_size)),
                file->contents);
  std::string path = folder_ / ("file" + source.extension());
  if (source.contents().starts_with("PK\x03\x04")) {
    const std::string archive = fmt::format("/vsizip/{{{}}}", path);
    check_unpacked_size(archive);
    if (source.extension() == ".zip") path = shapefile_in(archive, source.layer());
  }
  if (source.extension() == ".shp" && source.side(".shx").empty())
    throw InputError("its .shx is missing; copy that, the .dbf and the .prj along with it");

  const Formats formats = formats_of(content);
  Words options(content == Content::kRaster && !source.layer().empty()
                    ? std::vector{"TABLE=" + source.layer()}
                    : std::vector<std::string>());
  dataset_ = {GDAL(GDALOpenEx)(path.c_str(), formats.kind | GDAL_OF_INTERNAL,
                               Words(formats.drivers).get(), options.get(), nullptr),
              GDAL(GDALClose)};
  check();
  if (!dataset_)
    throw InputError(
        "it is in no format that Sortie reads here; save it as {}, with that extension",
        formats.names);
}

std::string OpenFile::driver() const {
  return GDAL(GDALGetDriverShortName)(GDAL(GDALGetDatasetDriver)(get()));
}

void OpenFile::check() const {
  if (!session_.error().empty())
    throw InputError("it cannot be read ({}); mend it, or save it again", session_.error());
}

}  // namespace sortie::gdal
