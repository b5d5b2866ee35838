#pragma once

#include "kernels/policies/policy.hpp"
#include "kernels/search/curves.hpp"
#include "kernels/search/motion.hpp"

namespace sortie::search {

/// Moves as ordered, within the fleet's distance. False if there is none left.
template <class Team>
SORTIE_INLINE bool travel(const RealMission<Team>& mission, const Order& order, FoundCurve curve) {
  constexpr double kRounding = 1e-12;
  const double budget = mission.params.vehicle.max_metres / mission.params.world.cell_size;
  const double left = budget - mission.world.ledger().distance;
  if (left <= kRounding * budget && order.target != mission.position()) return false;
  count_move(mission,
             head_for(mission.state.vehicle, order.target, order.share,
                      lesser(order.speed, greater(left, 0.0))),
             curve);
  return true;
}

}  // namespace sortie::search
