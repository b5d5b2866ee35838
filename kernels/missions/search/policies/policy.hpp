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

/// By default, to rest: there is nothing left for this vehicle to do.
struct Action {
  Activity activity = Activity::kRest;
  Place target{};    // To head for, or to classify from where it is.
  float speed = 0;   // The longest move.
  float share = 1;   // Of the way.
  float margin = 0;  // As `head_for` takes it.
  /// If above 0, the vehicle flies a path with bends, of this length, to the very target.
  Length length = 0;

  SORTIE_INLINE static Action search(Place target, float speed, float share = 1, float margin = 0) {
    return {.activity = Activity::kSearch,
            .target = target,
            .speed = speed,
            .share = share,
            .margin = margin};
  }
  template <SearchMission Mission>
  SORTIE_INLINE static Action stay(PolicyView<Mission> view) {
    return search(view.position(), 0);
  }
  /// Heads for the destination, or rests if there is none.
  template <SearchMission Mission>
  SORTIE_INLINE static Action pursue(PolicyView<Mission> view) {
    if (view.destination().target == kNoCell) return {};
    const float cruise = view.params().policy.cruise;
    return search(view.destination().goal, cruise, 1, arrival_margin(view.step(), cruise));
  }
};

/// Where to look at a cell from: its centre or, for a sensor that sees badly straight down, the
/// nearest place in the world that is the sensor's standoff away from it.
template <SearchMission Mission>
SORTIE_INLINE Place viewpoint(PolicyView<Mission> view, Task task, CellId cell) {
  const Place centre = Place::on(cell);
  const float standoff = view.params().sensor(task).standoff;
  if (standoff == 0) return centre;
  const auto towards = [&](Place place) SORTIE_LAMBDA {
    return centre + centre.to(place).direction() * standoff;
  };
  const Place last{.x = view.params().world.extent.width - 1,
                   .y = view.params().world.extent.height - 1};
  if (view.position() != centre) {
    const Place nearest = towards(view.position());
    const Offset from_first = Place().to(nearest);
    const Offset to_last = nearest.to(last);
    if (min(min(from_first.x, from_first.y), min(to_last.x, to_last.y)) >= 0) return nearest;
  }
  // No standoff is longer than the way to the farthest corner.
  return towards(
      {.x = only_if(2 * centre.x < last.x, last.x), .y = only_if(2 * centre.y < last.y, last.y)});
}

/// Makes the vehicle head for a cell itself.
template <SearchMission Mission>
SORTIE_INLINE void go_to(PolicyView<Mission> view, CellId cell) {
  view.destination().target = cell;
  view.destination().goal = Place::on(cell);
}

/// Makes it head for where it can see a cell, which may be kNoCell.
template <SearchMission Mission>
SORTIE_INLINE void go_to_see(PolicyView<Mission> view, CellId cell) {
  view.destination().target = cell;
  if (cell != kNoCell) view.destination().goal = viewpoint(view, Task::kSearch, cell);
}

template <SearchMission Mission>
SORTIE_INLINE bool is_on_its_way(PolicyView<Mission> view) {
  return view.destination().target != kNoCell &&
         view.vehicle().place != view.destination().goal.rounded();
}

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
  template <SearchMission Mission>
  SORTIE_INLINE static void notice(PolicyView<Mission> /*view*/, Box /*changed*/) {}
};

}  // namespace sortie::search
