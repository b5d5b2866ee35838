#pragma once

// The user's own path, flown once.

#include "kernels/missions/search/policies/route.hpp"

namespace sortie::search {

struct Waypoints : Policy {
  static constexpr const char* kName = "waypoints";
  static constexpr Traits kTraits{.route = RouteKind::kWaypoints, .flies_to_its_end = true};

  int next_corner = 0;  // With no limit on its speed, it flies to one in each step.
  Length flown = 0;     // Along the route, under such a limit.

  /// A move goes on through any waypoints on its way, so their number does not matter.
  template <SearchMission Mission>
  SORTIE_INLINE Action next(PolicyView<Mission> view) {
    const PlannedRoute route(view);
    const float speed = view.params().vehicle.max_speed;
    if (!view.params().policy.has_speed_limit)
      return follow(route, next_corner, view.position(), speed);
    // Each move is rounded down, which must not add a step at the end.
    const Length rounding = (route.length() >> 22) + view.step();
    const Length rest = route.length() - flown;
    if (rest == 0) return {};
    const Length most = as_length(min(speed, 2 * in_cells(rest)));
    const Length move = rest - most <= rounding ? rest : max(most, Length{1});
    flown += min(move, view.distance_left());
    return {.activity = Activity::kSearch, .target = route.at(flown), .length = move};
  }
};

}  // namespace sortie::search
