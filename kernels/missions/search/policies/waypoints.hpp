#pragma once

// The user's own path, flown once.

#include "kernels/missions/search/policies/route.hpp"

namespace sortie::search {

struct Waypoints : RoutePolicy {
  static constexpr const char* kName = "waypoints";
  static constexpr Traits kTraits{.route = RouteKind::kWaypoints, .flies_to_its_end = true};

  /// A move goes on through any waypoints on its way, so their number does not matter.
  template <class Team>
  SORTIE_INLINE static Action next(const GeneralSearch<Team>& mission) {
    constexpr double kRounding = 1e-9;
    const PlannedRoute route(mission);
    const double speed = mission.params.vehicle.max_speed;
    if (!mission.general.policy.has_speed_limit) return follow(mission, route, speed);
    double& flown = mission.policy_state.flown;
    const double rest = route.length() - flown;
    if (rest <= kRounding * route.length()) return {};
    const double move = min(speed, rest);
    flown += min(move, mission.distance_left());
    return {.activity = Activity::kSearch, .target = route.at(flown), .length = move};
  }
};

}  // namespace sortie::search
