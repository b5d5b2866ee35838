#pragma once

#include <optional>

#include "host/io/geo/crs.hpp"

namespace sortie {

/// Where a grid lies. Its cells are counted from the centre of the south-west one.
struct Placement {
  Crs crs{};                       // That of the file, in which the user gives positions.
  Crs grid_crs{};                  // The same, unless the file was resampled.
  Vec first_centre = Vec::Zero();  // In `grid_crs`.
  Vec step = Vec::Ones();          // From one cell to the next, likewise.
  double cell_size = 1;            // In metres on the ground.

  /// From a position in `from`, or else in `crs`. Throws InputError for degrees, unless the grid
  /// has a place on Earth.
  [[nodiscard]] Vec to_cells(const Vec& position, const std::optional<Crs>& from) const;
  /// In `grid_crs`.
  [[nodiscard]] Vec position_of(const Vec& cells) const {
    return first_centre + step.cwiseProduct(cells);
  }
};

}  // namespace sortie
