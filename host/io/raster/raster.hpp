#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

namespace sortie {

/// A grid of numbers, in the order of its file's rows.
struct Raster {
  static constexpr int kLongestSide = 4096;

  /// What an ESRI grid also says. Its first row is the northernmost.
  struct Placement {
    double cell_size;
    std::array<double, 2> first_centre;  // Of the south-west cell.
  };

  int width = 0, height = 0;
  std::vector<double> values{};  // NaN for NODATA.
  std::optional<Placement> placement{};

  /// Throws InputError past the limit.
  void set_size(double columns, double rows);
};

/// An ESRI ASCII grid, a NumPy array or a CSV file, told apart by how they begin.
Raster read_raster(std::string_view contents);

}  // namespace sortie
