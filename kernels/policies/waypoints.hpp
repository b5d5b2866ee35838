#pragma once

// The user's own path, flown once.

#include "kernels/policies/sweep.hpp"

namespace sortie::search {

struct Waypoints : Policy {
  static constexpr const char* kName = "waypoints";
  static constexpr Traits kTraits{.division = Division::kWaypoints, .flies_to_its_end = true};

  struct Path {
    const Point* points;
    int count;

    template <class Team>
    SORTIE_INLINE explicit Path(const RealMission<Team>& mission)
        : points(mission.real.policy.waypoints.in(mission.flight.tables) +
                 mission.sector.first_waypoint),
          count(mission.sector.waypoints) {}

    [[nodiscard]] SORTIE_INLINE int corners() const { return count; }
    [[nodiscard]] SORTIE_INLINE Point corner(int index) const { return points[index]; }
  };

  template <class Team>
  SORTIE_INLINE static void begin(const RealMission<Team>& mission) {
    if (mission.params.vehicle.start == kNoCell)
      mission.state.vehicle.jump_to(Path(mission).corner(0));
  }

  template <class Team>
  SORTIE_INLINE static Order next(const RealMission<Team>& mission) {
    return follow(mission, Path(mission), mission.params.vehicle.max_speed);
  }
};

}  // namespace sortie::search
