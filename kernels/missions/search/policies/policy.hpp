#pragma once

// A policy tells one vehicle what to do in its next step. It derives from Policy, and adds:
//
//   kName         its `policy.name`
//   next(view)    the vehicle's next Action
//
// Each vehicle has an object of its own, so the policy's data members are its memory. Every member
// of the team runs it, on the same values.

#include <array>

#include "kernels/missions/search/policies/view.hpp"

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
  template <LaneTeam Team>
  SORTIE_INLINE static Action stay(PolicyView<Team> view) {
    return search(view.position(), 0);
  }
  /// Heads for the destination, or rests if there is none.
  template <LaneTeam Team>
  SORTIE_INLINE static Action pursue(PolicyView<Team> view) {
    if (view.destination().target == kNoCell) return {};
    const double cruise = view.params().policy.cruise;
    return search(view.destination().goal, cruise, 1, arrival_margin(view.step(), cruise));
  }
};

/// Where to look at a cell from: its centre or, for a sensor that sees badly straight down, the
/// nearest place in the world that is the sensor's standoff away from it.
template <LaneTeam Team>
SORTIE_OUTLINED Point viewpoint(PolicyView<Team> view, Task task, CellId cell) {
  const Point centre = centre_of(cell);
  const double standoff = view.params().sensor_for(task).standoff;
  if (standoff == 0) return centre;
  const auto towards = [&](Point place) SORTIE_LAMBDA {
    return part_way(centre, place, standoff / distance_between(centre, place));
  };
  const double right = view.params().world.extent.width - 1;
  const double top = view.params().world.extent.height - 1;
  if (view.position() != centre) {
    const Point nearest = towards(view.position());
    if (nearest.x >= 0 && nearest.x <= right && nearest.y >= 0 && nearest.y <= top) return nearest;
  }
  // No standoff is longer than the way to the farthest corner.
  return towards({.x = 2 * centre.x < right ? right : 0, .y = 2 * centre.y < top ? top : 0});
}

/// Makes the vehicle head for a cell itself.
template <LaneTeam Team>
SORTIE_INLINE void go_to(PolicyView<Team> view, CellId cell) {
  view.destination().target = cell;
  view.destination().goal = centre_of(cell);
}

/// Makes it head for where it can see a cell, which may be kNoCell.
template <LaneTeam Team>
SORTIE_INLINE void go_to_see(PolicyView<Team> view, CellId cell) {
  view.destination().target = cell;
  if (cell != kNoCell) view.destination().goal = viewpoint(view, Task::kSearch, cell);
}

template <LaneTeam Team>
SORTIE_INLINE bool is_on_its_way(PolicyView<Team> view) {
  return view.destination().target != kNoCell &&
         view.vehicle().place != Place::at(view.destination().goal);
}

/// What a fleet's sectors have equal shares of.
enum class Division : std::uint8_t { kOpenCells, kArea, kExpectedObjects };

/// The route that the host plans for each vehicle.
enum class RouteKind : std::uint8_t { kNone, kLanes, kSpiral, kWaypoints };

struct Traits {
  Division division = Division::kOpenCells;
  RouteKind route = RouteKind::kNone;  // A vehicle with no given start begins on it.
  bool notices_looks = false;          // It keeps a score for each tile.
  bool chooses_its_task = false;       // Or else conditions (9) say when to classify.
  bool flies_to_its_end = false;       // Even once the search is done.
};

/// A number that a study sets with the key `policy.<name>`. No two policies may share a name.
struct Parameter {
  const char* name;
  double fallback, least, most;
  const char* unit;
  const char* help;
};

struct Policy {
  static constexpr Traits kTraits{};
  static constexpr std::array<Parameter, 0> kParameters{};  // `view.parameter(i)` reads each.

  /// The beliefs in `changed` are new.
  template <LaneTeam Team>
  SORTIE_INLINE static void notice(PolicyView<Team> /*view*/, Box /*changed*/) {}
};

}  // namespace sortie::search
