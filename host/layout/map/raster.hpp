#pragma once

#include <functional>
#include <vector>

#include "host/layout/map/mine_map.hpp"

namespace sortie::layout {

/// Square cells in some coordinates, in rows from the south.
struct Raster {
  Vec corner;
  double cell;
  int width, height;
  std::vector<float> counts{};  // Of expected mines; NaN outside the map's area.
  double total = 0, total_off_slots = 0;

  [[nodiscard]] Vec centre(std::size_t index) const {
    const auto [row, column] = std::div(static_cast<int>(index), width);
    return corner + cell * Vec(column + 0.5, row + 0.5);
  }
  /// Of the cell nearest to a position.
  [[nodiscard]] float count_at(const Vec& position) const;
};

/// Between the plane and a raster's coordinates.
struct Projection {
  std::function<Vec(const Vec&)> from_plane = std::identity(), to_plane = std::identity();
};

/// Its cells are about `cell` metres wide, or wider if there would be over `most_cells`.
Raster raster_of(const MineMap& map, const Projection& projection, double cell, double most_cells);

}  // namespace sortie::layout
