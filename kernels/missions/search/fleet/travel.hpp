#pragma once

#include <cassert>

#include "kernels/missions/search/curves.hpp"
#include "kernels/missions/search/motion.hpp"
#include "kernels/missions/search/policies/policy.hpp"

namespace sortie::search {

/// An action may neither outrun the vehicle nor leave the world, whose edge lies up to a cell past
/// the outermost centres.
SORTIE_INLINE bool is_possible(const Action& action, const Params& params) {
  constexpr double kRounding = 1 + 1e-9;
  const auto [x, y] = action.target;
  return max(action.speed, action.length) <= kRounding * params.vehicle.max_speed &&
         min(x, y) >= -1 && x <= params.world.extent.width && y <= params.world.extent.height;
}

/// Moves as ordered, within the fleet's distance. False if there is none left.
template <LaneTeam Team>
SORTIE_INLINE bool travel(const GeneralSearch<Team>& mission, const Action& action,
                          FoundCurve curve) {
  assert(is_possible(action, mission.params));
  const double left = mission.distance_left();
  if (left == 0 && (action.length > 0 || action.target != mission.position())) return false;
  Vehicle& vehicle = mission.state.vehicle;
  if (action.length > 0) vehicle.jump_to(action.target);
  count_move(mission,
             action.length > 0 ? min(action.length, left)
                               : head_for(vehicle, action.target, action.share,
                                          min(action.speed, left), action.margin),
             curve);
  return true;
}

}  // namespace sortie::search
