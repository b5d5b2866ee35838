#pragma once

// What the sweeps share. A route is a number of `corners()`, and the place of each `corner(index)`.

#include "kernels/policies/policy.hpp"

namespace sortie::search {

/// A box, as seen from the corner where its sweep begins: lanes run along its longer side.
struct SweepFrame {
  Box box;
  bool from_right, from_top;

  [[nodiscard]] SORTIE_INLINE int length() const { return greater(box.width(), box.height()); }
  [[nodiscard]] SORTIE_INLINE int breadth() const { return lesser(box.width(), box.height()); }

  [[nodiscard]] SORTIE_INLINE Point at(int along, int across) const {
    const bool tall = box.height() > box.width();
    const int x = tall ? across : along;
    const int y = tall ? along : across;
    return centre_of(cell_id(from_right ? box.right - 1 - x : box.left + x,
                             from_top ? box.top - 1 - y : box.bottom + y));
  }
};

/// Makes a sweep of `box` begin at its corner nearest to `position`.
SORTIE_INLINE void begin_sweep(Intent& intent, Box box, Point position) {
  intent.leg = 0;
  intent.from_right = 2 * position.x > box.left + box.right - 1;
  intent.from_top = 2 * position.y > box.bottom + box.top - 1;
}

template <class Route, class Team>
SORTIE_INLINE Route route_over(const RealMission<Team>& mission, Box box) {
  return Route(
      {.box = box, .from_right = mission.intent.from_right, .from_top = mission.intent.from_top},
      mission.real.policy.spacing);
}

/// Heads for the next corner that the vehicle is not at, and rests after the last.
template <class Team, class Route>
SORTIE_INLINE Order follow(const RealMission<Team>& mission, const Route& route, double speed) {
  for (std::int64_t& leg = mission.intent.leg; leg < route.corners(); ++leg) {
    const Point corner = route.corner(static_cast<int>(leg));
    if (corner != mission.position()) return Order::search(corner, speed);
  }
  return {};
}

template <class Route>
struct ThereAndBack {
  Route route;

  [[nodiscard]] SORTIE_INLINE int corners() const { return 2 * route.corners() - 1; }
  [[nodiscard]] SORTIE_INLINE Point corner(int index) const {
    return route.corner(lesser(index, corners() - 1 - index));
  }
};

/// Flies a route over the vehicle's sector, there and back, again and again.
template <class Route>
struct Sweep : Policy {
  static constexpr Traits kTraits{.division = Division::kArea};

  template <class Team>
  SORTIE_INLINE static void begin(const RealMission<Team>& mission) {
    if (mission.params.vehicle.start != kNoCell)
      return begin_sweep(mission.intent, mission.sector.box, mission.position());
    mission.state.vehicle.jump_to(route_over<Route>(mission, mission.sector.box).corner(0));
  }

  template <class Team>
  SORTIE_INLINE static Order next(const RealMission<Team>& mission) {
    const ThereAndBack<Route> route{route_over<Route>(mission, mission.sector.box)};
    for (int lap = 0; lap < 2; ++lap) {
      const Order order = follow(mission, route, mission.real.policy.stride);
      if (order.action != Action::kRest) return order;
      mission.intent.leg = 0;
    }
    return Order::stay(mission);
  }
};

}  // namespace sortie::search
