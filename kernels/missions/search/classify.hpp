#pragma once

// Classification, under conditions (9). The vehicle holds still and J does not move while it
// classifies, so one scan after each search step finds every cell that it will visit before the
// next.

#include <cstdint>

#include "kernels/missions/search/curves.hpp"

namespace sortie::search {

/// The cells that are found, and whose class is not settled: conditions (9b) and (9c).
template <SearchMission Mission>
SORTIE_INLINE Bits unsettled_cells(const Mission& mission,
                                   const Tile<typename Mission::Belief>& tile) {
  const auto& team = mission.team;
  return team.bits(team.load_tile(tile.belief.data()) > mission.params.decision.found_above &&
                   abs(team.load_tile(tile.class_belief.data())) <
                       mission.state.uncertainty.unsettled_below);
}

/// A class is looked at while it is not settled, and another look pays. Once the search is done,
/// the cell that the vehicle came for is settled whatever a look costs.
template <SearchMission Mission>
SORTIE_INLINE ClassBounds class_bounds(const Mission& mission, Place place, int x, int y) {
  const Uncertainty& uncertainty = mission.state.uncertainty;
  const SensorParams& sensor = mission.params.classify_sensor;
  const Bounds pays = mission.bounds(Task::kClassify, place, x, y);
  const float settled = to_float(uncertainty.unsettled_below);
  const bool at_any_cost =
      uncertainty.done() && (::fabsf(place.distance_squared(x, y) -
                                     sensor.standoff * sensor.standoff) <= sensor.standoff_slack);
  const float more = only_if(at_any_cost, 0x1p31F);
  return {.lower = truncate(::floorf(max(pays.lower - more, -settled))),
          .upper = truncate(::ceilf(min(pays.upper + more, settled)))};
}

template <SearchMission Mission>
SORTIE_INLINE QueuedCell* queue_of(const Mission& mission) {
  const Layout& layout = mission.params.world.layout;
  return mission.world.template array<QueuedCell>(layout.queues) +
         mission.state.vehicle_index * layout.queue_length;
}

/// Adds those of a tile's unsettled cells for which a look pays. The queue must then be sorted.
template <SearchMission Mission>
SORTIE_INLINE void queue_cells(const Mission& mission, Place place, TileIndex index, Bits cells) {
  const auto& tile = mission.world.tile(index);
  int& size = mission.state.queue.size;
  size += mission.team.append(queue_of(mission) + size, cells,
                              [&](int lane, QueuedCell& queued) SORTIE_LAMBDA {
                                const int x = index.x(lane);
                                const int y = index.y(lane);
                                queued = {.cell = cell_id(x, y),
                                          .distance_squared = place.distance_squared(x, y),
                                          .bounds = class_bounds(mission, place, x, y)};
                                return queued.bounds.hold(tile.class_belief[lane]);
                              });
}

/// Declares a cell to be of the class that its belief favours, at the end of `looks` more steps,
/// and updates the count of wrong classes.
template <SearchMission Mission>
SORTIE_INLINE void stand_by_class(const Mission& mission, Tile<typename Mission::Belief>& tile,
                                  int lane, bool says_f, int looks) {
  const Bits wrong = tile.truth.object & (tile.truth.is_f ^ -Bits{says_f});
  if (!has_lane(wrong ^ tile.class_stands_wrong, lane)) [[likely]]
    return;
  sample_curves(mission, mission.state.clock.steps + looks - 1);
  mission.record([&](Counters& counters) SORTIE_LAMBDA {
    tile.class_stands_wrong ^= 1U << lane;
    (has_lane(tile.truth.is_f, lane) ? counters.g_given_f : counters.f_given_g) +=
        has_lane(wrong, lane) ? 1 : -1;
  });
}

struct ClassLooks {
  int count;
  bool ended;  // The belief has left its bounds.
};

/// Looks at a cell's class once, and then up to `most_looks` times in all while its bounds hold.
template <SearchMission Mission>
SORTIE_INLINE ClassLooks classify(const Mission& mission, QueuedCell queued, int most_looks) {
  using Belief = Mission::Belief;
  const CellId cell = queued.cell;
  std::int64_t& looks_before = mission.state.effort.classify_steps;
  DrawSet& draws = mission.world.head().class_draws;
  const int first = static_cast<int>(looks_before) & (DrawSet::kWords - 1);
  if (first == 0)
    draws.fill(mission.team, mission.draws(), Purpose::kClassifyLook, looks_before >> 7);
  most_looks = min(most_looks, DrawSet::kWords - first);

  Tile<Belief>& tile = mission.world.tile_of(x_of(cell), y_of(cell));
  const int lane = lane_of(x_of(cell), y_of(cell));
  const bool is_f = has_lane(tile.truth.is_f, lane);
  const auto& look =
      mission.params.classify_sensor.table.at(mission.item.tables, queued.distance_squared);
  const std::int32_t error_below = look.error_below[static_cast<int>(is_f)];
  const std::array<std::int32_t, 2> ratios{-look.evidence[0], look.evidence[1]};
  const std::int32_t if_right = ratios[0] + ((ratios[1] - ratios[0]) & -static_cast<int>(is_f));
  const std::int32_t more_if_wrong = ratios[0] + ratios[1] - 2 * if_right;
  std::int32_t belief = tile.class_belief[lane];
  ClassLooks looks{.count = 0, .ended = false};
  do {
    // The bounds lie within the saturation, so only the last look can pass that.
    belief +=
        if_right + (more_if_wrong &
                    -static_cast<int>((draws.words[first + looks.count++] & ~1) < error_below));
    looks.ended = !queued.bounds.hold(belief);
  } while (!looks.ended & (looks.count < most_looks));

  looks_before += looks.count;
  mission.state.vehicle.classified = cell;
  mission.team.once([&]() SORTIE_LAMBDA {
    tile.class_belief[lane] = static_cast<Belief>(after_look<Belief>(belief, 0));
  });
  if (looks.ended) stand_by_class(mission, tile, lane, belief > 0, looks.count);
  return looks;
}

}  // namespace sortie::search
