#pragma once

// The cost-aware decisions that follow a search look (section V).

#include "kernels/missions/search/state.hpp"

namespace sortie::search {

/// Whether a cell in range is open, and worth another look.
template <SearchMission Mission>
SORTIE_INLINE bool undecided(const Mission& mission, int x, int y) {
  const LogOdds belief = *mission.world.belief(x, y);
  return abs(belief) < mission.params.decision.open_below &&
         mission.bounds(Task::kSearch, cell_id(x, y)).hold(belief);
}

/// Declares each cell inside the gate present or absent, unless another look at it would pay. A
/// cell stores only whether its last decision was wrong. So the risk rule is evaluated only for the
/// few cells where a new decision would change that.
template <SearchMission Mission>
SORTIE_TEAM_FN void decide(const Mission& mission) {
  using Int = Mission::Int;
  const auto& team = mission.team;
  const Disc gate = mission.params.search_sensor.gate;
  const Place place = mission.state.vehicle.place;
  int new_misses = 0;
  int new_false_alarms = 0;

  for_each_cell_where(
      team, mission.box_of(gate),
      [&](const Mission::Strip& strip, int y) SORTIE_LAMBDA {
        const Int flags_word = team.load(mission.world.flags(strip.x, y));
        const auto leans_wrong = (team.load(mission.world.belief(strip.x, y)) >
                                  mission.present_above()) != cell_flags::has_object(flags_word);
        return place.distance_squared(strip.column, y) <= gate.most_squared &&
               leans_wrong == ((flags_word & cell_flags::kStandsWrong) == 0);
      },
      [&](int x, int y) SORTIE_LAMBDA {
        if (undecided(mission, x, y)) return;
        std::int32_t& word = *mission.world.flags(x, y);
        word ^= cell_flags::kStandsWrong;
        const int change = (word & cell_flags::kStandsWrong) != 0 ? 1 : -1;
        new_misses += only_if(cell_flags::has_object(word), change);
        new_false_alarms += only_if(!cell_flags::has_object(word), change);
      });

  new_misses = team.sum(new_misses);
  new_false_alarms = team.sum(new_false_alarms);
  if (new_misses != 0 || new_false_alarms != 0) {
    mission.record([&](Counters& counters) SORTIE_LAMBDA {
      counters.misses += new_misses;
      counters.false_alarms += new_false_alarms;
      counters.peak_misses = max(counters.peak_misses, counters.misses);
      counters.peak_false_alarms = max(counters.peak_false_alarms, counters.false_alarms);
    });
  }
  mission.state.vehicle.dwelling = place.on_centre() && undecided(mission, place.x, place.y);
}

}  // namespace sortie::search
