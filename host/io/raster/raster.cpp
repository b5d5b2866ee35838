#include "host/io/raster/raster.hpp"

#include <cmath>

#include "host/base/error.hpp"
#include "host/io/gdal/open_file.hpp"
#include "host/io/geo/layer.hpp"
#include "host/io/raster/formats.hpp"

namespace sortie {
namespace {

struct FileRaster {
  Raster raster{};
  std::optional<GeoTransform> transform{};
  std::optional<Crs> crs{};
};

void check_bands(GDALDatasetH dataset) {
  int bands = GDAL(GDALGetRasterCount)(dataset);
  if (bands == 0)
    throw InputError("it holds several rasters, or none; name one, as in file.gpkg#name");
  if (GDAL(GDALGetRasterColorInterpretation)(GDAL(GDALGetRasterBand)(dataset, bands)) ==
      GCI_AlphaBand)
    --bands;
  if (bands != 1)
    throw InputError(
        "it has {} bands, as a picture does; save the one with the chances alone, as with "
        "gdal_translate -b 1",
        bands);
}

FileRaster read_through_gdal(const Source& source) {
  const gdal::OpenFile file(source, gdal::Content::kRaster);
  check_bands(file.get());
  FileRaster found{.raster = read_band(file.get()),
                   .crs = Crs::declared_by(GDAL(GDALGetSpatialRef)(file.get()))};
  file.check();
  if (GeoTransform transform{}; GDAL(GDALGetGeoTransform)(file.get(), transform.data()) == CE_None)
    found.transform = transform;
  return found;
}

std::optional<GeoTransform> read_world_file(std::string_view text) {
  if (text.empty()) return std::nullopt;
  const gdal::Session quiet;
  const gdal::MemoryFolder folder;
  folder.add("grid.wld", text);
  GeoTransform transform{};
  if (GDAL(GDALLoadWorldFile)((folder / "grid.wld").c_str(), transform.data()) == 0)
    throw InputError("its .wld is no world file; give six numbers, one on each line");
  return transform;
}

}  // namespace

void Raster::set_size(double columns, double rows) {
  const auto is_a_side = [](double cells) {
    return cells >= 1 && cells <= kLongestSide && cells == std::floor(cells);
  };
  if (!is_a_side(columns) || !is_a_side(rows))
    throw InputError(
        "it has {} columns and {} rows; give from 1 to {} of each, by cropping or resampling it",
        columns, rows, kLongestSide);
  width = static_cast<int>(columns);
  height = static_cast<int>(rows);
}

Raster read_raster(const Source& source, const std::optional<Crs>& crs) {
  const std::string& contents = source.contents();
  FileRaster file;
  if (contents.starts_with(kNumpyMagic)) {
    file = {.raster = read_numpy_array(contents),
            .transform = read_world_file(source.side(".wld"))};
  } else if (!is_delimited_text(contents)) {
    file = read_through_gdal(source);
  } else if (is_esri_grid(contents)) {
    file = read_through_gdal(Source::holding(proofread_esri_grid(contents), "grid.asc"));
  } else {
    file.raster = read_csv_grid(contents);
  }

  if (!file.transform) {
    if (crs)
      throw InputError(
          "it does not say where its cells lie; leave the system out, or give a GeoTIFF");
    return std::move(file.raster);
  }
  if (const std::string prj(source.side(".prj")); !file.crs && !prj.empty())
    file.crs = reading("its .prj", [&] { return Crs::named(prj); });
  place_on_ground(file.raster, *file.transform, agreed_crs(file.crs, crs).value_or(Crs()));
  return std::move(file.raster);
}

std::map<std::string, std::string> raster_files(const Raster& raster, const std::string& name,
                                                const std::map<std::string, std::string>& notes) {
  constexpr double kNodata = -9999;
  const gdal::Session session;
  const Placement& placement = raster.placement.value();
  const Vec corner = placement.position_of({-0.5, raster.height - 0.5});
  const gdal::Handle dataset =
      as_dataset(raster, {corner.x(), placement.step.x(), 0, corner.y(), 0, -placement.step.y()},
                 placement.grid_crs, GDT_Float32, kNodata);
  for (const auto& [key, note] : notes)
    GDAL(GDALSetMetadataItem)(dataset.get(), key.c_str(), note.c_str(), nullptr);

  const bool is_tiff = name.ends_with(".tif");
  const gdal::MemoryFolder folder;
  gdal::Words options({is_tiff ? "COMPRESS=DEFLATE" : "SIGNIFICANT_DIGITS=4"});
  gdal::Handle file(GDAL(GDALCreateCopy)(GDAL(GDALGetDriverByName)(is_tiff ? "GTiff" : "AAIGrid"),
                                         (folder / name).c_str(), dataset.get(), /*bStrict=*/0,
                                         options.get(), nullptr, nullptr),
                    GDAL(GDALClose));
  session.expect(file != nullptr);
  file.reset();
  return folder.files();
}

}  // namespace sortie
