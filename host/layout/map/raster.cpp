#include "host/layout/map/raster.hpp"

#include <algorithm>
#include <cmath>

#include "host/layout/map/canvas.hpp"

namespace sortie::layout {
namespace {

Raster empty_raster(const Ground& area, const Projection& projection, double cell,
                    double most_cells) {
  const std::vector<Edge>& edges = area.boundary().edges();
  Window box = Window::at(projection.from_plane(edges.front().to));
  for (const Edge& edge : edges) box.take_in(projection.from_plane(edge.to));
  const Vec size = box.high - box.low;
  cell = std::max({cell, std::sqrt(size.prod() / most_cells), size.maxCoeff() / most_cells});
  return {.corner = box.low,
          .cell = cell,
          .width = static_cast<int>(std::ceil(size.x() / cell)),
          .height = static_cast<int>(std::ceil(size.y() / cell))};
}

}  // namespace

float Raster::count_at(const Vec& position) const {
  const Vec cells = (position - corner) / cell;
  return counts[std::clamp(static_cast<int>(cells.y()), 0, height - 1) * width +
                std::clamp(static_cast<int>(cells.x()), 0, width - 1)];
}

Raster raster_of(const MineMap& map, const Projection& projection, double cell, double most_cells) {
  Matrix<2> slope;
  for (const int axis : {0, 1})
    slope.col(axis) = projection.from_plane(Vec::Unit(axis)) - projection.from_plane(Vec::Zero());
  const double units_per_square_metre = std::abs(left(slope.col(0)).dot(slope.col(1)));
  Raster raster =
      empty_raster(map.area(), projection, cell * std::sqrt(units_per_square_metre), most_cells);

  const auto painted = [&](const std::vector<Expected>& parts) {
    Canvas canvas(raster.width, raster.height);
    for (const auto& [mine, count] : parts)
      canvas.add(
          {.mean = (projection.from_plane(mine.mean) - raster.centre(0)) / raster.cell,
           .covariance = slope * mine.covariance * slope.transpose() / math::square(raster.cell)},
          count);
    return canvas;
  };
  const Canvas in_slots = painted(map.in_slots());
  const Canvas changed = painted(map.changed());
  const double floor = map.floor() * math::square(raster.cell) / units_per_square_metre;

  for (int y = 0; y < raster.height; ++y) {
    const std::vector<double> of_slots = in_slots.row(y);
    const std::vector<double> of_changes = changed.row(y);
    for (int x = 0; x < raster.width; ++x) {
      const Vec place = projection.to_plane(raster.corner + raster.cell * Vec(x + 0.5, y + 0.5));
      if (!map.area().contains(place)) {
        raster.counts.push_back(NAN);
        continue;
      }
      const double unfound = map.survey().miss_chance_at(place);
      const double elsewhere = unfound * (of_changes[x] + floor);
      const double count = unfound == 0 ? 0 : of_slots[x] + elsewhere;
      raster.counts.push_back(static_cast<float>(count));
      raster.total += count;
      raster.total_off_slots += elsewhere;
    }
  }
  return raster;
}

}  // namespace sortie::layout
