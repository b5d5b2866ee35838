#pragma once

#include "host/io/raster/raster.hpp"

namespace sortie {

inline constexpr std::string_view kNumpyMagic = "\x93NUMPY";

Raster read_numpy_array(std::string_view bytes);

bool is_esri_grid(std::string_view text);
Raster read_esri_grid(std::string_view text);

Raster read_csv_grid(std::string_view text);

}  // namespace sortie
