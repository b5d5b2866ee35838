#pragma once

// From a sensor's model to its footprint, its gate and its tables.

#include "host/missions/search/sensor_model.hpp"
#include "host/model/plan.hpp"

namespace sortie::search {

/// A sensor counts as blind where its contrast, pd - pfa, is below its peak over this. A tenth of
/// the contrast is about a hundredth of the information.
inline constexpr double kBlindDivisor = 10;

Disc footprint_of(const SensorModel& assumed);

/// Its footprint and its gate, as the vehicle believes them to be.
SensorParams outline_sensor(const SensorModel& assumed, double gate);

/// Fills in the model and the stencil, for equation (2).
void add_stencil(SensorParams& sensor, const SensorModel& model, Extent world, Tables& tables);

SensorTable tabulate_looks(const SensorPair& pair, Extent world, Tables& tables);

/// The distance past which no cell of the world is seen.
double farthest_look(double range, Extent world);

/// The cells of `disc` at no more than `distance`.
Disc narrowed(Disc disc, double distance);

/// Lays out `value(d²)` for every offset within a footprint, and 0 beyond it.
template <class Value>
std::vector<std::int32_t> by_offset(Offsets& layout, Disc footprint, Extent world,
                                    const Value& value) {
  const int x_radius = std::min(footprint.radius, world.width - 1);
  const int y_radius = std::min(footprint.radius, world.height - 1);
  const Extent extent{.width = 2 * x_radius + 1, .height = 2 * y_radius + 1};
  layout = {.pitch = extent.width, .centre = extent.cells() / 2};
  std::vector<std::int32_t> values(extent.cells() + kMostLanes);
  const Place origin;
  for (int y = -y_radius; y <= y_radius; ++y) {
    for (int x = -x_radius; x <= x_radius; ++x) {
      const float distance_squared = origin.distance_squared(x, y);
      if (distance_squared <= footprint.most_squared)
        values[layout.index(origin, x, y)] = value(distance_squared);
    }
  }
  return values;
}

}  // namespace sortie::search
