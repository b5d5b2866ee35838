#pragma once

// The sweeps, whose routes host/missions/search/sweep_route.cpp plans.

#include "kernels/missions/search/policies/route.hpp"

namespace sortie::search {

struct ThereAndBack {
  PlannedRoute route;

  [[nodiscard]] SORTIE_INLINE int corners() const { return 2 * route.corners() - 1; }
  [[nodiscard]] SORTIE_INLINE Place corner(int index) const {
    return route.corner(min(index, corners() - 1 - index));
  }
};

/// Flies its route there and back, again and again. It looks from every corner, so that the cells
/// at the ends of a lane are seen.
struct Sweep : Policy {
  int next_corner = 0;

  template <SearchMission Mission>
  SORTIE_INLINE Action next(PolicyView<Mission> view) {
    const ThereAndBack route{PlannedRoute(view)};
    for (int lap = 0; lap < 2; ++lap) {
      const Action action = follow(route, next_corner, view.position(), view.sector().stride);
      if (action.activity != Activity::kRest) return action;
      next_corner = 0;
    }
    return Action::stay(view);
  }
};

struct Lawnmower : Sweep {
  static constexpr const char* kName = "lawnmower";
  static constexpr Traits kTraits{.division = Division::kArea, .route = RouteKind::kLanes};
};

struct Spiral : Sweep {
  static constexpr const char* kName = "spiral";
  static constexpr Traits kTraits{.division = Division::kArea, .route = RouteKind::kSpiral};
};

}  // namespace sortie::search
