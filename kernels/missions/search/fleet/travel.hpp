#pragma once

#include "kernels/missions/search/curves.hpp"
#include "kernels/missions/search/motion.hpp"
#include "kernels/missions/search/policies/policy.hpp"

namespace sortie::search {

/// Moves as ordered, within the fleet's distance. False if there is none left.
template <class Team>
SORTIE_INLINE bool travel(const RealMission<Team>& mission, const Order& order, FoundCurve curve) {
  const double left = mission.distance_left();
  if (left == 0 && (order.length > 0 || order.target != mission.position())) return false;
  Vehicle& vehicle = mission.state.vehicle;
  if (order.length > 0) vehicle.jump_to(order.target);
  count_move(mission,
             order.length > 0 ? lesser(order.length, left)
                              : head_for(vehicle, order.target, order.share,
                                         lesser(order.speed, left), order.margin),
             curve);
  return true;
}

}  // namespace sortie::search
