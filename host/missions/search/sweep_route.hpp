#pragma once

// Plans a sweep of one vehicle's area: its heading, its lanes and their order. All lengths are in
// cells.

#include <optional>
#include <vector>

#include "host/missions/search/ground/lanes.hpp"
#include "host/missions/search/sensor_model.hpp"
#include "kernels/missions/search/policies/policy.hpp"

namespace sortie::search {

/// What a scenario says of its sweeps.
struct SweepRules {
  double range = 0;         // Of the sensor, as the vehicle believes it to be.
  double sweep_width = 0;   // Likewise.
  double blind_radius = 0;  // Within this it has under half of its peak contrast.
  double speed = 0;         // The longest move that is of use.
  std::optional<double> spacing{}, heading_deg{};
  std::optional<Point> start{};

  SweepRules(const Settings& scenario, const SensorModel& sensor, double cell_size);

  /// The most between two lanes: the one that is given, or else one sweep width, as far as that
  /// leaves no cell between them unseen.
  [[nodiscard]] double spacing_for(bool along_an_axis) const;
  /// The longest move that still sees every cell of a swath, in an area that is `breadth` across.
  [[nodiscard]] double stride_for(const LaneRules& lanes, double breadth) const;
};

struct SweepRoute {
  std::vector<Point> corners;
  double stride = 0;
};

SweepRoute plan_sweep(const SearchArea& area, RouteKind kind, const SweepRules& rules,
                      Extent world);

}  // namespace sortie::search
