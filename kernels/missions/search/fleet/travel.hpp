#pragma once

#include <cassert>

#include "kernels/missions/search/curves.hpp"
#include "kernels/missions/search/motion.hpp"
#include "kernels/missions/search/policies/policy.hpp"

namespace sortie::search {

/// An action may neither outrun the vehicle nor leave the world.
SORTIE_INLINE bool is_possible(const Action& action, const Params& params) {
  constexpr float kRounding = 1.01F;
  return max(action.speed, in_cells(action.length)) <= kRounding * params.vehicle.max_speed &&
         params.world.extent.box().contains(action.target.x, action.target.y);
}

/// Moves as ordered, within the fleet's distance. False if there is none left.
template <SearchMission Mission>
SORTIE_INLINE bool travel(const Mission& mission, const Action& action, FoundCurve curve) {
  assert(is_possible(action, mission.params));
  // Each move is rounded down, so one that ends this near to the end of the budget spends it.
  const Length left = mission.distance_left();
  const Length rounding =
      (mission.params.vehicle.max_distance >> 22) + mission.state.effort.search_steps;
  Vehicle& vehicle = mission.state.vehicle;
  if (left == 0 && (action.length > 0 || action.target != vehicle.position)) return false;
  if (action.length > 0) vehicle.jump_to(action.target);
  const Length length = action.length > 0
                            ? action.length
                            : as_length(head_for(vehicle, action.target, action.share,
                                                 min(action.speed, in_cells(left)), action.margin));
  count_move(mission, left - length <= rounding && length > 0 ? left : length, curve);
  return true;
}

}  // namespace sortie::search
