#pragma once

// Flies a route from corner to corner. A route is a number of `corners()`, and the place of each
// `corner(index)`.

#include <cassert>

#include "kernels/missions/search/policies/policy.hpp"

namespace sortie::search {

/// The route that the host has planned for a vehicle.
struct PlannedRoute {
  const RoutePoint* points;
  int count;

  template <SearchMission Mission>
  SORTIE_INLINE explicit PlannedRoute(PolicyView<Mission> view)
      : points(view.table(view.params().policy.routes) + view.sector().first_point),
        count(view.sector().points) {}

  [[nodiscard]] SORTIE_INLINE int corners() const { return count; }
  [[nodiscard]] SORTIE_INLINE Place corner(int index) const {
    assert(index >= 0 && index < count);
    return points[index].place;
  }
  [[nodiscard]] SORTIE_INLINE Length length() const { return points[count - 1].along; }

  /// The place after this much of its length.
  [[nodiscard]] SORTIE_INLINE Place at(Length along) const {
    const int index =
        last_where(count, [&](int each) SORTIE_LAMBDA { return points[each].along <= along; });
    return corner(index) + points[index].heading * in_cells(along - points[index].along);
  }
};

/// Heads for the first corner from `next_corner` on that is not `position`, and rests after the
/// last.
template <class Route>
SORTIE_INLINE Action follow(const Route& route, int& next_corner, Place position, float speed) {
  for (; next_corner < route.corners(); ++next_corner) {
    const Place corner = route.corner(next_corner);
    if (corner != position) return Action::search(corner, speed);
  }
  return {};
}

}  // namespace sortie::search
