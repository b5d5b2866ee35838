#include "host/io/raster/raster.hpp"

#include <cmath>

#include "host/base/error.hpp"
#include "host/io/raster/formats.hpp"

namespace sortie {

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

Raster read_raster(std::string_view contents) {
  if (contents.starts_with(kNumpyMagic)) return read_numpy_array(contents);
  if (contents.substr(0, 100).find('\0') != std::string_view::npos)
    throw InputError(
        "it is neither UTF-8 text nor a .npy file; save it as an ESRI ASCII grid, .npy or CSV "
        "UTF-8");
  return is_esri_grid(contents) ? read_esri_grid(contents) : read_csv_grid(contents);
}

}  // namespace sortie
