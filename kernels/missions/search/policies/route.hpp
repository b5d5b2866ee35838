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

  template <LaneTeam Team>
  SORTIE_INLINE explicit PlannedRoute(PolicyView<Team> view)
      : points(view.table(view.params().policy.routes) + view.sector().first_point),
        count(view.sector().points) {}

  [[nodiscard]] SORTIE_INLINE int corners() const { return count; }
  [[nodiscard]] SORTIE_INLINE Point corner(int index) const {
    assert(index >= 0 && index < count);
    return points[index].point;
  }
  [[nodiscard]] SORTIE_INLINE double length() const { return points[count - 1].along; }

  /// The place after this much of its length.
  [[nodiscard]] SORTIE_INLINE Point at(double along) const {
    const int index =
        last_where(count, [&](int each) SORTIE_LAMBDA { return points[each].along <= along; });
    if (index == count - 1) return corner(index);
    const double start = points[index].along;
    return part_way(corner(index), corner(index + 1),
                    (along - start) / (points[index + 1].along - start));
  }
};

/// Heads for the first corner from `next_corner` on that is not `position`, and rests after the
/// last.
template <class Route>
SORTIE_INLINE Action follow(const Route& route, int& next_corner, Point position, double speed) {
  for (; next_corner < route.corners(); ++next_corner) {
    const Point corner = route.corner(next_corner);
    if (corner != position) return Action::search(corner, speed);
  }
  return {};
}

}  // namespace sortie::search
