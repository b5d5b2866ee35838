#pragma once

#include <array>
#include <cmath>
#include <string_view>

#include "host/io/gdal/library.hpp"
#include "host/io/raster/raster.hpp"

namespace sortie {

inline constexpr std::string_view kNumpyMagic = "\x93NUMPY";

/// Some programs write a float's NODATA to fewer digits in the cells than in the header.
inline bool is_nodata(double value, double nodata) {
  return value == nodata || std::abs(value / nodata - 1) <= 1e-6;
}

Raster read_numpy_array(std::string_view bytes);
Raster read_csv_grid(std::string_view text);

bool is_esri_grid(std::string_view text);
/// GDAL takes a mistyped cell for 0, and knows no decimal comma. So it is given the text with every
/// number checked and plainly spelled.
std::string proofread_esri_grid(std::string_view text);

/// GDAL's affine map from a column and a row to x and y.
using GeoTransform = std::array<double, 6>;

/// Gives a raster its placement, after resampling it if need be.
void place_on_ground(Raster& raster, const GeoTransform& transform, const Crs& crs);

/// A dataset in GDAL's memory that holds a copy of the values.
gdal::Handle as_dataset(const Raster& raster, GeoTransform transform, const Crs& crs,
                        GDALDataType type, double nodata);
/// The first band, with its scale and offset applied, and NaN wherever it is masked.
Raster read_band(GDALDatasetH dataset);

}  // namespace sortie
