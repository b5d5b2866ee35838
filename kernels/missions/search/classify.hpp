#pragma once

// Classification, under conditions (9). The vehicle holds still and J does not move while it
// classifies, so one scan after each search step finds every cell that it will visit before the
// next.

#include <cstdint>

#include "kernels/missions/search/state.hpp"

namespace sortie::search {

/// Condition (9b): whether the entropy of a cell's class, H_c, is still above the desired H_d.
template <class Int>
SORTIE_INLINE auto unsettled(Int word, const Uncertainty& uncertainty) {
  return abs(word & class_word::kBelief) < uncertainty.unsettled_below;
}

/// Queues the cells inside the gate that meet conditions (9a) to (9c), nearest first.
template <SearchMission Mission>
SORTIE_TEAM_FN void queue_found_cells(const Mission& mission) {
  const auto& team = mission.team;
  const auto& world = mission.world;
  const Disc gate = mission.params.classify_sensor.gate;
  const Box box = mission.own(mission.box_of(gate));
  const Place place = mission.state.vehicle.place;
  if (mission.state.uncertainty.unsettled_below == 0) return;
  if (gate.radius > mission.params.search_sensor.footprint.radius) world.touch(box, tile::kStarted);

  team.once([&]() SORTIE_LAMBDA { *world.queue_size() = 0; });
  for_each_cell_where(
      team, box,
      [&](const Mission::Strip& strip, int y) SORTIE_LAMBDA {
        return place.distance_squared(strip.column, y) <= gate.most_squared &&
               team.load(world.belief(strip.x, y)) >= mission.params.decision.found_from &&
               unsettled(team.load(world.classes(strip.x, y)), mission.state.uncertainty);
      },
      [&](int x, int y) SORTIE_LAMBDA {
        const std::uint64_t distance = as_unsigned(float_bits(place.distance_squared(x, y)));
        world.queue()[team.claim(world.queue_size())] = distance << 32 | as_unsigned(cell_id(x, y));
      });

  ClassifyQueue& queue = mission.state.queue;
  queue = {.size = *world.queue_size()};
  team.sort(world.queue(), queue.size);
}

/// Declares a cell to be of the class that its belief favours, and updates the count of wrong
/// classes.
SORTIE_INLINE void stand_by_class(std::int32_t& word, bool has_object, Counters& counters) {
  const bool is_f = (word & class_word::kIsF) != 0;
  const bool wrong = has_object && ((word & class_word::kBelief) > 0) != is_f;
  if (wrong == ((word & class_word::kStandsWrong) != 0)) return;
  word ^= class_word::kStandsWrong;
  (is_f ? counters.g_given_f : counters.f_given_g) += wrong ? 1 : -1;
}

/// One look at a cell's class. `ends(word)` says whether it is the last, for now.
template <SearchMission Mission, class Ends>
SORTIE_INLINE bool classify(const Mission& mission, CellId cell, const Ends& ends) {
  State& state = mission.state;
  std::int32_t& stored = *mission.world.classes(x_of(cell), y_of(cell));
  const std::int32_t draw = mission.world.class_draw(state.vehicle.class_looks++);
  const LogOdds ratio =
      mission.outcome(Task::kClassify, cell, (stored & class_word::kIsF) != 0, draw);
  const std::int32_t word =
      (stored & ~class_word::kBelief) |
      after_look(stored & class_word::kBelief, ratio / kLeastEvidence * kLeastEvidence);
  const bool ended = ends(word);
  state.vehicle.classified = cell;
  mission.record([&](Counters& counters) SORTIE_LAMBDA {
    ++counters.classify_steps;
    stored = word;
    if (ended)
      stand_by_class(stored, cell_flags::has_object(*mission.world.flags(x_of(cell), y_of(cell))),
                     counters);
  });
  return ended;
}

/// The first cell of the queue. It is taken off the queue once its class is settled, or another
/// look no longer pays.
template <SearchMission Mission>
class Candidate {
 public:
  SORTIE_INLINE explicit Candidate(const Mission& mission)
      : mission_(mission),
        cell_(static_cast<CellId>(mission.world.queue()[mission.state.queue.next])),
        // Once the search is done, the cell that it came for is settled whatever a look costs.
        at_any_cost_(mission.state.uncertainty.done() && mission.has_come_to_classify(cell_)),
        bounds_(mission.bounds(Task::kClassify, cell_)) {
    leave_if(is_finished(*mission.world.classes(x_of(cell_), y_of(cell_))));
  }

  [[nodiscard]] SORTIE_INLINE bool wants_a_look() const { return !left_; }

  SORTIE_INLINE void look() {
    leave_if(classify(mission_, cell_,
                      [&](std::int32_t word) SORTIE_LAMBDA { return is_finished(word); }));
  }

 private:
  [[nodiscard]] SORTIE_INLINE bool is_finished(std::int32_t word) const {
    return !unsettled(word, mission_.state.uncertainty) ||
           (!at_any_cost_ && !bounds_.hold(word & class_word::kBelief));
  }
  SORTIE_INLINE void leave_if(bool finished) {
    left_ = finished;
    mission_.state.queue.next += static_cast<int>(finished);
  }

  const Mission& mission_;
  CellId cell_;
  bool at_any_cost_;
  Bounds bounds_;
  bool left_ = false;
};

}  // namespace sortie::search
