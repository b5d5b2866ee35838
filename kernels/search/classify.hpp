#pragma once

// Classification, under conditions (9). The vehicle holds still and J does not move while it
// classifies, so one scan after each search step finds every cell that it will visit before the
// next.

#include <cstdint>

#include "kernels/search/curves.hpp"

namespace sortie::search {

/// Condition (9b), H_c > H_d, of a cell's class word.
template <class Int>
SORTIE_INLINE auto unsettled(Int word, const Uncertainty& uncertainty) {
  return magnitude(word & class_word::kBelief) < uncertainty.unsettled_below;
}

/// Queues the cells inside the gate that meet conditions (9a) to (9c), nearest first.
template <class Team>
SORTIE_TEAM_FN void queue_found_cells(const Mission<Team>& mission) {
  const Team& team = mission.team;
  const World<Team>& world = mission.world;
  const Disc gate = mission.params.classify_sensor.gate;
  const Box box = mission.box_of(gate);
  const Place place = mission.state.vehicle.place;
  if (gate.radius > mission.params.search_sensor.footprint.radius) world.touch(box, tile::kStarted);

  team.once([&]() SORTIE_LAMBDA { *world.queue_size() = 0; });
  team.for_each_strip(box, [&](const Strip<Team>& strip) SORTIE_LAMBDA {
    for (int y = strip.y; y < strip.y + strip.rows; ++y) {
      const auto wanted =
          strip.live && place.distance_squared(strip.column, y) <= gate.most_squared &&
          team.load(world.belief(strip.x, y)) >= mission.params.decision.found_from &&
          unsettled(team.load(world.classes(strip.x, y)), mission.state.uncertainty);
      for_each_lane(wanted, [&](int lane) SORTIE_LAMBDA {
        const int x = strip.x + lane;
        const std::uint64_t distance = as_unsigned(float_bits(place.distance_squared(x, y)));
        world.queue()[team.claim(world.queue_size())] = distance << 32 | as_unsigned(cell_id(x, y));
      });
    }
  });

  ClassifyQueue& queue = mission.state.queue;
  queue = {.size = *world.queue_size()};
  team.sort(world.queue(), queue.size);
}

/// Makes the sign of its class belief a cell's standing class.
SORTIE_INLINE void stand_by_class(std::int32_t& word, bool has_object, Ledger& ledger) {
  const bool is_f = (word & class_word::kIsF) != 0;
  const bool wrong = has_object && ((word & class_word::kBelief) > 0) != is_f;
  if (wrong == ((word & class_word::kStandsWrong) != 0)) return;
  word ^= class_word::kStandsWrong;
  (is_f ? ledger.g_given_f : ledger.f_given_g) += wrong ? 1 : -1;
}

/// Looks at the first queued cell, a step a look, until it is no candidate or the clock reads
/// `last_step`. Returns whether it has left the queue.
template <class Team>
SORTIE_INLINE bool classify_next(const Mission<Team>& mission, std::int64_t last_step) {
  State& state = mission.state;
  const auto cell = static_cast<CellId>(mission.world.queue()[state.queue.next]);
  const int x = x_of(cell);
  const int y = y_of(cell);
  const Look<std::int32_t> look = mission.look_at(mission.params.classify_sensor, x, y);

  // Once the search is done, the cell underneath is settled whatever a look costs.
  const bool at_any_cost = state.uncertainty.done() && state.vehicle.place.on_centre() &&
                           cell == state.vehicle.place.cell();
  const float pays_below = mission.params.decision.risk.bound(mission.flight.tables, look.evidence,
                                                              state.uncertainty.cost);
  const auto is_candidate = [&](std::int32_t word) SORTIE_LAMBDA {
    return unsettled(word, state.uncertainty) &&
           (at_any_cost || to_float(magnitude(word & class_word::kBelief)) < pays_below);
  };

  std::int32_t& stored = *mission.world.classes(x, y);
  std::int32_t word = stored;
  bool candidate = is_candidate(word);
  while (candidate && state.clock.steps < last_step) {
    const std::int32_t draw =
        state.queue.draws.next(mission.world.draws(), Purpose::kClassifyLook, state.clock.steps);
    const bool says_f = look.says_yes((word & class_word::kIsF) != 0, draw);
    word = (word & ~class_word::kBelief) |
           after_look(word & class_word::kBelief, says_f, look.evidence & class_word::kBelief);
    candidate = is_candidate(word);
    mission.record([&](Ledger& ledger) SORTIE_LAMBDA {
      stored = word;
      if (!candidate) stand_by_class(stored, mark::has_object(*mission.world.marks(x, y)), ledger);
    });
    count_step(mission);
  }
  if (!candidate) ++state.queue.next;
  return !candidate;
}

}  // namespace sortie::search
