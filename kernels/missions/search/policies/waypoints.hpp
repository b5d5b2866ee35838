#pragma once

// The user's own path, flown once.

#include "kernels/missions/search/policies/route.hpp"

namespace sortie::search {

struct Waypoints : Policy {
  static constexpr const char* kName = "waypoints";
  static constexpr Traits kTraits{.route = RouteKind::kWaypoints, .flies_to_its_end = true};

  int next_corner = 0;  // With no limit on its speed, it flies to one in each step.
  double flown = 0;     // Along the route, under such a limit.

  /// A move goes on through any waypoints on its way, so their number does not matter.
  template <LaneTeam Team>
  SORTIE_INLINE Action next(PolicyView<Team> view) {
    constexpr double kRounding = 1e-9;
    const PlannedRoute route(view);
    const double speed = view.params().vehicle.max_speed;
    if (!view.params().policy.has_speed_limit)
      return follow(route, next_corner, view.position(), speed);
    const double rest = route.length() - flown;
    if (rest <= kRounding * route.length()) return {};
    const double move = min(speed, rest);
    flown += min(move, view.distance_left());
    return {.activity = Activity::kSearch, .target = route.at(flown), .length = move};
  }
};

}  // namespace sortie::search
