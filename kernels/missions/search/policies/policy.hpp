#pragma once

// A policy tells one vehicle what to do in its next step. It derives from Policy, and adds:
//
//   kName            its `policy.name`
//   next(mission)    an Order
//
// Every member of the team runs it, on the same values. It may read beliefs, and never the truth.

#include <cstdint>

#include "kernels/core/outlined.hpp"
#include "kernels/missions/search/general/mission.hpp"

namespace sortie::search {

enum class Activity : std::uint8_t { kRest, kSearch, kClassify };

/// By default, to rest: there is nothing left for this vehicle to do.
struct Action {
  Activity activity = Activity::kRest;
  Point target{};     // To head for, or to classify from where it is.
  double speed = 0;   // The longest move.
  double share = 1;   // Of the way.
  double margin = 0;  // As `head_for` takes it.
  /// If above 0, the vehicle flies a path with bends, of this length, to the very target.
  double length = 0;

  SORTIE_INLINE static Action search(Point target, double speed, double share = 1,
                                     double margin = 0) {
    return {.activity = Activity::kSearch,
            .target = target,
            .speed = speed,
            .share = share,
            .margin = margin};
  }
  template <class Team>
  SORTIE_INLINE static Action stay(const GeneralSearch<Team>& mission) {
    return search(mission.position(), 0);
  }
  /// Towards the intent's goal, if it has one.
  template <class Team>
  SORTIE_INLINE static Action pursue(const GeneralSearch<Team>& mission) {
    if (mission.policy_state.target == kNoCell) return {};
    const double cruise = mission.general.policy.cruise;
    return search(mission.policy_state.goal, cruise, 1,
                  arrival_margin(mission.state.clock.steps, cruise));
  }
};

/// Where to look at a cell from: its centre or, for a sensor that sees badly straight down, the
/// nearest place in the world that is the sensor's standoff away from it.
template <class Team>
SORTIE_OUTLINED Point viewpoint(const GeneralSearch<Team>& mission, Task task, CellId cell) {
  const Point centre = centre_of(cell);
  const double standoff = mission.general.sensor_for(task).standoff;
  if (standoff == 0) return centre;
  const auto towards = [&](Point place) SORTIE_LAMBDA {
    return part_way(centre, place, standoff / distance_between(centre, place));
  };
  const double right = mission.params.world.extent.width - 1;
  const double top = mission.params.world.extent.height - 1;
  if (mission.position() != centre) {
    const Point nearest = towards(mission.position());
    if (nearest.x >= 0 && nearest.x <= right && nearest.y >= 0 && nearest.y <= top) return nearest;
  }
  // No standoff is longer than the way to the farthest corner.
  return towards({.x = 2 * centre.x < right ? right : 0, .y = 2 * centre.y < top ? top : 0});
}

/// Makes the vehicle head for a cell itself.
template <class Team>
SORTIE_INLINE void go_to(const GeneralSearch<Team>& mission, CellId cell) {
  mission.policy_state.target = cell;
  mission.policy_state.goal = centre_of(cell);
}

/// Makes it head for where it can see a cell, which may be kNoCell.
template <class Team>
SORTIE_INLINE void go_to_see(const GeneralSearch<Team>& mission, CellId cell) {
  mission.policy_state.target = cell;
  if (cell != kNoCell) mission.policy_state.goal = viewpoint(mission, Task::kSearch, cell);
}

template <class Team>
SORTIE_INLINE bool is_on_its_way(const GeneralSearch<Team>& mission) {
  return mission.policy_state.target != kNoCell &&
         mission.state.vehicle.place != Place::at(mission.policy_state.goal);
}

/// What a fleet's sectors have equal shares of.
enum class Division : std::uint8_t { kOpenCells, kArea, kExpectedObjects };

/// The route that the host plans for each vehicle.
enum class RouteKind : std::uint8_t { kNone, kLanes, kSpiral, kWaypoints };

struct Traits {
  Division division = Division::kOpenCells;
  RouteKind route = RouteKind::kNone;
  bool notices_looks = false;     // It keeps a score for each tile.
  bool chooses_its_task = false;  // Or else conditions (9) say when to classify.
  bool flies_to_its_end = false;  // Even once the search is done.
};

struct Policy {
  static constexpr Traits kTraits{};

  /// Before the first look. It may move a vehicle whose start was not given.
  template <class Team>
  SORTIE_INLINE static void begin(const GeneralSearch<Team>& /*mission*/) {}

  /// The beliefs in `changed` are new.
  template <class Team>
  SORTIE_INLINE static void notice(const GeneralSearch<Team>& /*mission*/, Box /*changed*/) {}
};

}  // namespace sortie::search
