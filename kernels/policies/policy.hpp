#pragma once

// A policy tells one vehicle what to do in its next step. It derives from Policy, and adds:
//
//   kName            its `policy.name`
//   next(mission)    an Order
//
// Every member of the team runs it, on the same values. It may read beliefs, and never the truth.

#include <cstdint>

#include "kernels/real/mission.hpp"

namespace sortie::search {

enum class Action : std::uint8_t { kRest, kSearch, kClassify };

/// By default, to rest: there is nothing left for this vehicle to do.
struct Order {
  Action action = Action::kRest;
  Point target{};    // To head for, or to classify from where it is.
  double speed = 0;  // The longest move.
  double share = 1;  // Of the way.

  SORTIE_INLINE static Order search(Point target, double speed, double share = 1) {
    return {.action = Action::kSearch, .target = target, .speed = speed, .share = share};
  }
  template <class Team>
  SORTIE_INLINE static Order stay(const RealMission<Team>& mission) {
    return search(mission.position(), 0);
  }
  /// Towards the intent's target, if it has one.
  template <class Team>
  SORTIE_INLINE static Order pursue(const RealMission<Team>& mission) {
    if (mission.intent.target == kNoCell) return {};
    return search(centre_of(mission.intent.target), mission.real.policy.cruise);
  }
};

template <class Team>
SORTIE_INLINE bool is_on_its_way(const RealMission<Team>& mission) {
  return mission.intent.target != kNoCell && centre_of(mission.intent.target) != mission.position();
}

/// What a fleet's sectors have equal shares of.
enum class Division : std::uint8_t { kOpenCells, kArea, kExpectedObjects, kWaypoints };

struct Traits {
  Division division = Division::kOpenCells;
  bool notices_looks = false;     // It keeps a score for each tile.
  bool chooses_its_task = false;  // Or else conditions (9) say when to classify.
  bool flies_to_its_end = false;  // Even once the search is done.
};

struct Policy {
  static constexpr Traits kTraits{};

  /// Before the first look. It may move a vehicle whose start was not given.
  template <class Team>
  SORTIE_INLINE static void begin(const RealMission<Team>& /*mission*/) {}

  /// The beliefs in `changed` are new.
  template <class Team>
  SORTIE_INLINE static void notice(const RealMission<Team>& /*mission*/, Box /*changed*/) {}
};

}  // namespace sortie::search
