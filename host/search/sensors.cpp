#include "host/search/sensors.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

namespace sortie::search {
namespace {

constexpr int kLargestStencil = 1 << 17;  // Cells: 1 MB of tables.

Disc disc_within(double distance_squared) {
  auto most = static_cast<float>(distance_squared);
  if (most > distance_squared) most = std::nextafter(most, 0.0F);
  return {.most_squared = most,
          .radius = static_cast<int>(std::min<double>(std::sqrt(double{most}), kLongestSide))};
}

/// Equation (2) solved for the distance at which β falls to the gate.
double gate_distance(const SensorSettings& settings) {
  const double share =
      std::max(settings.gate * settings.peak_accuracy - 0.5, 0.0) / (settings.peak_accuracy - 0.5);
  return settings.range * std::sqrt(1 - std::sqrt(share));
}

Stencil tabulate(const SensorParams& sensor, Extent world, Tables& tables) {
  const int x_radius = std::min(sensor.footprint.radius, world.width - 1);
  const int y_radius = std::min(sensor.footprint.radius, world.height - 1);
  const Extent extent{.width = 2 * x_radius + 1, .height = 2 * y_radius + 1};
  if (extent.cells() > kLargestStencil) return {};

  Stencil stencil{.tabulated = true, .pitch = extent.width, .centre = extent.cells() / 2};
  std::vector<std::int32_t> evidence(extent.cells() + kMostLanes);
  std::vector<std::int32_t> error_below(evidence.size());
  const Place origin;
  for (int y = -y_radius; y <= y_radius; ++y) {
    for (int x = -x_radius; x <= x_radius; ++x) {
      const float distance_squared = origin.distance_squared(x, y);
      if (distance_squared > sensor.footprint.most_squared) continue;
      const auto look = sensor.model.look_at(distance_squared);
      evidence[stencil.index(origin, x, y)] = look.evidence;
      error_below[stencil.index(origin, x, y)] = look.error_below;
    }
  }
  stencil.evidence = tables.add(evidence);
  stencil.error_below = tables.add(error_below);
  return stencil;
}

}  // namespace

Disc narrowed(Disc disc, double distance) {
  constexpr double kRounding = 1 + 1e-12;  // A cell that is on the edge but for rounding is inside.
  return disc_within(std::min<double>(disc.most_squared, distance * distance * kRounding));
}

SensorParams prepare_sensor(const SensorSettings& settings, Extent world, Tables& tables) {
  const double range_squared = settings.range * settings.range;
  SensorParams sensor;
  sensor.model = {.inverse_range_squared = static_cast<float>(1 / std::max(range_squared, 1e-30)),
                  .gain = static_cast<float>(settings.peak_accuracy - 0.5),
                  .peak_error = static_cast<float>(1 - settings.peak_accuracy)};
  sensor.footprint = disc_within(std::nextafter(range_squared, 0.0));
  sensor.gate = narrowed(sensor.footprint, gate_distance(settings));
  sensor.stencil = tabulate(sensor, world, tables);
  return sensor;
}

}  // namespace sortie::search
