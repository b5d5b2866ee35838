#pragma once

#include "kernels/missions/search/curves.hpp"
#include "kernels/missions/search/motion.hpp"
#include "kernels/missions/search/policies/policy.hpp"

namespace sortie::search {

/// Moves as ordered, within the fleet's distance. False if there is none left.
template <class Team>
SORTIE_INLINE bool travel(const GeneralSearch<Team>& mission, const Action& action,
                          FoundCurve curve) {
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
