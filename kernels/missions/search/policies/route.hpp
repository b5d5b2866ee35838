#pragma once

// Flies a route from corner to corner. A route is a number of `corners()`, and the place of each
// `corner(index)`.

#include "kernels/missions/search/policies/policy.hpp"

namespace sortie::search {

/// The route that the host has planned for a vehicle.
struct PlannedRoute {
  const RoutePoint* points;
  int count;

  template <class Team>
  SORTIE_INLINE explicit PlannedRoute(const GeneralSearch<Team>& mission)
      : points(mission.general.policy.routes.in(mission.item.tables) + mission.sector.first_point),
        count(mission.sector.points) {}

  [[nodiscard]] SORTIE_INLINE int corners() const { return count; }
  [[nodiscard]] SORTIE_INLINE Point corner(int index) const { return points[index].point; }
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

/// Heads for the next corner that the vehicle is not at, and rests after the last.
template <class Team, class Route>
SORTIE_INLINE Action follow(const GeneralSearch<Team>& mission, const Route& route, double speed) {
  for (int& leg = mission.policy_state.leg; leg < route.corners(); ++leg) {
    const Point corner = route.corner(leg);
    if (corner != mission.position()) return Action::search(corner, speed);
  }
  return {};
}

/// A policy with a planned route. A vehicle whose start is not given begins on it.
struct RoutePolicy : Policy {
  template <class Team>
  SORTIE_INLINE static void begin(const GeneralSearch<Team>& mission) {
    if (mission.params.vehicle.start == kNoCell)
      mission.state.vehicle.jump_to(PlannedRoute(mission).corner(0));
  }
};

}  // namespace sortie::search
