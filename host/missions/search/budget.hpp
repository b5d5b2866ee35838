#pragma once

// How far and how long a scenario's vehicles may go, and so where its curves are sampled.

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>

#include "host/missions/search/ground/terrain.hpp"
#include "host/model/kind.hpp"

namespace sortie::search {

inline constexpr int kModelVersion = 3;

struct Budget {
  static constexpr double kNoLimit = std::numeric_limits<float>::max();

  double max_move;    // Of one vehicle in one step, in cells.
  double max_metres;  // Of the fleet.
  std::int64_t max_steps;
  double cells_per_step;  // The most that the fleet can average over all those steps.

  Budget(const Settings& scenario, const Terrain& terrain, int model_version = kModelVersion);
};

/// From step 0 to the cap: every step at first, then in geometric progression.
std::vector<std::int64_t> curve_steps(std::int64_t max_steps);
CurveAxes curve_axes(const Settings& scenario, int model_version);

/// Calls `work_out(cells)` for the whole numbers on each side of `move`, from 1 up.
template <class WorkOut>
auto by_rounded_move(double move, const WorkOut& work_out) {
  const double down = std::max(std::floor(move * (1 + 1e-12)), 1.0);
  return ByRoundedMove{work_out(down), work_out(down + 1), static_cast<float>(move - down)};
}

}  // namespace sortie::search
