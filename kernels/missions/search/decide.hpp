#pragma once

// The cost-aware decisions that follow a search look (section V).

#include "kernels/missions/search/classify.hpp"
#include "kernels/missions/search/ground.hpp"

namespace sortie::search {

/// Whether a cell in range is open, and worth another look.
template <SearchMission Mission>
SORTIE_INLINE bool undecided(const Mission& mission, Place place, int x, int y) {
  const std::int32_t belief = mission.world.belief(x, y);
  return abs(belief) < mission.params.decision.open_below &&
         mission.bounds(Task::kSearch, place, x, y).hold(belief);
}

/// Declares some cells present or absent, unless another look at one would pay. A cell stores only
/// whether its last decision was wrong, and these are the few where a new one would change that.
template <SearchMission Mission>
SORTIE_TEAM_FN void renew_decisions(const Mission& mission, TileIndex index, Bits cells) {
  const Bits decided = mission.team.cells_where(cells, [&](int lane) SORTIE_LAMBDA {
    return !undecided(mission, mission.state.vehicle.place, index.x(lane), index.y(lane));
  });
  mission.record([&](Counters& counters) SORTIE_LAMBDA {
    auto& tile = mission.world.tile(index);
    const Bits mended = decided & tile.stands_wrong;
    const auto more_among = [&](Bits among) SORTIE_LAMBDA {
      return count_bits(decided & among) - 2 * count_bits(mended & among);
    };
    counters.misses += more_among(tile.truth.object);
    counters.false_alarms += more_among(~tile.truth.object);
    tile.stands_wrong ^= decided;
  });
}

/// A tile's cells inside each task's gate.
template <SearchMission Mission>
SORTIE_INLINE std::array<Bits, 2> gates_of(const Mission& mission, Place place, TileIndex tile) {
  const Params& params = mission.params;
  if (params.stencil.has_gates && place.on_centre())
    return mission.table(
        params.stencil.gates)[params.stencil.entry(tile.x() - place.x, tile.y() - place.y)];
  const auto squared = place.distances_squared(mission.team, tile);
  return {mission.team.bits(squared <= params.search_sensor.gate.most_squared),
          mission.team.bits(squared <= params.classify_sensor.gate.most_squared)};
}

/// One pass over both sensors' gates renews the standing decisions and, if it `queues`, lists the
/// cells to classify: those that meet conditions (9), nearest first.
template <SearchMission Mission>
SORTIE_INLINE void decide_from(const Mission& mission, Place place, bool queues) {
  const auto& team = mission.team;
  State& state = mission.state;
  const Disc& search_gate = mission.params.search_sensor.gate;
  const Disc& classify_gate = mission.params.classify_sensor.gate;
  queues = queues && state.uncertainty.unsettled_below > 0;
  const Disc either{.radius = max(search_gate.radius, only_if(queues, classify_gate.radius))};
  const Box box = mission.box_of(either, place);
  if (either.radius > mission.params.search_sensor.footprint.radius)
    touch(mission, box, block::kLaid);

  state.queue = {};
  bool has_renewed = false;
  team.for_each_tile(tiles_under(box), [&](TileIndex index) SORTIE_LAMBDA {
    const auto& tile = mission.world.tile(index);
    const Bits leaning = tile.marks.present ^ tile.truth.object ^ tile.stands_wrong;
    const Bits unsettled = queues ? unsettled_cells(mission, tile) : 0;
    const auto [in_search_gate, in_classify_gate] = gates_of(mission, place, index);
    if (const Bits cells = leaning & in_search_gate) [[unlikely]] {
      renew_decisions(mission, index, cells);
      has_renewed = true;
    }
    if (const Bits cells = unsettled & in_classify_gate)
      queue_cells(mission, place, index, mission.own(cells, index));
  });
  team.sort(queue_of(mission), state.queue.size);
  if (has_renewed) {
    mission.record([](Counters& counters) SORTIE_LAMBDA {
      counters.peak_misses = max(counters.peak_misses, counters.misses);
      counters.peak_false_alarms = max(counters.peak_false_alarms, counters.false_alarms);
    });
  }
  state.vehicle.dwelling = place.on_centre() && undecided(mission, place, place.x, place.y);
}

template <SearchMission Mission>
SORTIE_TEAM_FN void decide(const Mission& mission, bool queues) {
  // From a cell's centre, much of the arithmetic falls away.
  if (const Place place = mission.state.vehicle.place; place.on_centre()) {
    decide_from(mission, place.centre(), queues);
  } else {
    decide_from(mission, place, queues);
  }
}

}  // namespace sortie::search
