// A raster's values, to and from GDAL.

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "host/io/raster/formats.hpp"

namespace sortie {
namespace {

template <class Value>
void transfer(GDALRasterBandH band, GDALRWFlag direction, std::vector<Value>& values) {
  const int width = GDAL(GDALGetRasterBandXSize)(band);
  const int height = GDAL(GDALGetRasterBandYSize)(band);
  // A failure is kept by the session.
  [[maybe_unused]] const CPLErr outcome =
      GDAL(GDALRasterIO)(band, direction, 0, 0, width, height, values.data(), width, height,
                         sizeof(Value) == 1 ? GDT_Byte : GDT_Float64, 0, 0);
}

}  // namespace

Raster read_band(GDALDatasetH dataset) {
  Raster raster;
  raster.set_size(GDAL(GDALGetRasterXSize)(dataset), GDAL(GDALGetRasterYSize)(dataset));
  raster.values.resize(static_cast<std::size_t>(raster.width) * raster.height);
  GDALRasterBandH band = GDAL(GDALGetRasterBand)(dataset, 1);
  transfer(band, GF_Read, raster.values);

  int has_nodata = 0;
  const double nodata = GDAL(GDALGetRasterNoDataValue)(band, &has_nodata);
  const double scale = GDAL(GDALGetRasterScale)(band, nullptr);
  const double offset = GDAL(GDALGetRasterOffset)(band, nullptr);
  for (double& value : raster.values)
    value = has_nodata != 0 && is_nodata(value, nodata) ? NAN : value * scale + offset;
  if ((GDAL(GDALGetMaskFlags)(band) & GMF_PER_DATASET) != 0) {
    std::vector<std::uint8_t> mask(raster.values.size());
    transfer(GDAL(GDALGetMaskBand)(band), GF_Read, mask);
    for (std::size_t index = 0; index < mask.size(); ++index) {
      if (mask[index] == 0) raster.values[index] = NAN;
    }
  }
  return raster;
}

gdal::Handle as_dataset(const Raster& raster, GeoTransform transform, const Crs& crs,
                        GDALDataType type, double nodata) {
  gdal::Handle dataset(GDAL(GDALCreate)(GDAL(GDALGetDriverByName)("MEM"), "", raster.width,
                                        raster.height, 1, type, nullptr),
                       GDAL(GDALClose));
  if (!dataset) throw std::bad_alloc();
  GDAL(GDALSetGeoTransform)(dataset.get(), transform.data());
  GDAL(GDALSetProjection)(dataset.get(), crs.wkt().c_str());
  GDALRasterBandH band = GDAL(GDALGetRasterBand)(dataset.get(), 1);
  GDAL(GDALSetRasterNoDataValue)(band, nodata);
  std::vector<double> values = raster.values;
  std::ranges::replace_if(values, [](double value) { return std::isnan(value); }, nodata);
  transfer(band, GF_Write, values);
  return dataset;
}

}  // namespace sortie
