#pragma once

// A search in flight, as the vehicle whose turn it is sees it. The parts of a step take this.

#include <cassert>
#include <concepts>
#include <cstdint>

#include "kernels/missions/search/state.hpp"
#include "kernels/missions/search/world.hpp"

namespace sortie::search {

/// The last index below `count` that passes `test`, which holds from 0 up to some index.
template <class Test>
SORTIE_INLINE int last_where(int count, const Test& test) {
  assert(count > 0);
  int passes = 0;
  for (int fails = count; fails - passes > 1;) {
    const int middle = passes + (fails - passes) / 2;
    if (test(middle)) {
      passes = middle;
    } else {
      fails = middle;
    }
  }
  return passes;
}

/// A whole number below `count`, from a draw.
SORTIE_INLINE int random_index(std::uint32_t draw, int count) {
  assert(count > 0);
  return as_signed(high_half(full_product(draw, as_unsigned(count))));
}

template <class Belief>
SORTIE_INLINE float entropy_of(const Uncertainty& uncertainty) {
  return kIsCoarse<Belief> ? static_cast<float>(uncertainty.entropy.whole)
                           : uncertainty.entropy.value();
}

template <TileTeam AnyTeam, class AnyBelief>
struct Search {
  using Team = AnyTeam;
  using Belief = AnyBelief;
  using Beliefs = Team::template Cells<Belief>;
  using Ints = Team::template Cells<std::int32_t>;
  using Floats = Team::template Cells<float>;

  Team team;
  const Params& params;
  const WorkItem& item;
  World<Belief> world;
  State& state;

  SORTIE_INLINE Search(const Team& team, const Params& params, const WorkItem& item, State& state)
      : team(team), params(params), item(item), world(params.world, item.workspace), state(state) {}

  [[nodiscard]] SORTIE_INLINE Draws draws() const { return {*item.key, item.first_mission}; }
  template <class T>
  [[nodiscard]] SORTIE_INLINE const T* table(Table<T> which) const {
    return which.in(item.tables);
  }
  /// Of beliefs, where `cells` has its bits.
  [[nodiscard]] SORTIE_INLINE auto mask(Bits cells) const {
    return team.template mask<Belief>(cells);
  }

  /// Calls `write(counters)` on one member.
  template <class Write>
  SORTIE_INLINE void record(const Write& write) const {
    team.once([&]() SORTIE_LAMBDA { write(world.counters()); });
  }

  [[nodiscard]] SORTIE_INLINE Box box_of(Disc disc, Place place) const {
    return params.world.extent.around(place, disc.radius);
  }

  [[nodiscard]] SORTIE_INLINE const Sector& sector() const {
    return table(params.vehicle.sectors)[state.vehicle_index];
  }
  /// The part of some cells that is this vehicle's to search.
  [[nodiscard]] SORTIE_INLINE Box own(Box cells) const {
    return params.vehicle.count == 1 ? cells : cells.within(sector().box);
  }
  [[nodiscard]] SORTIE_INLINE Bits own(Bits cells, TileIndex tile) const {
    return params.vehicle.count == 1 ? cells : cells & cells_in(sector().box, tile);
  }

  [[nodiscard]] SORTIE_INLINE bool owns_all(Box tiles) const {
    if (params.vehicle.count == 1) return true;
    const Box cells = params.world.extent.clip({.left = tiles.left * kTileWidth,
                                                .bottom = tiles.bottom * kTileHeight,
                                                .right = tiles.right * kTileWidth,
                                                .top = tiles.top * kTileHeight});
    return own(cells).area() == cells.area();
  }

  /// Of the fleet's budget.
  [[nodiscard]] SORTIE_INLINE Length distance_left() const {
    return params.vehicle.max_distance - state.effort.distance;
  }

  /// Any cell that is this vehicle's to search, each as likely as any other.
  [[nodiscard]] SORTIE_INLINE CellId random_cell(Purpose purpose, std::int64_t step) const {
    const auto drawn =
        Draws(*item.key, item.first_mission, state.vehicle_index).block(purpose, step, 0U);
    const Sector& mine = sector();
    if (mine.runs == 0)
      return cell_id(mine.box.left + random_index(drawn.a, mine.box.width()),
                     mine.box.bottom + random_index(drawn.b, mine.box.height()));
    const int index = random_index(drawn.a, mine.cells);
    const CellRun* runs = table(params.vehicle.runs) + mine.first_run;
    const CellRun run = runs[last_where(
        mine.runs, [&](int each) SORTIE_LAMBDA { return runs[each].cells_before <= index; })];
    return run.first + (index - run.cells_before);
  }

  /// Whether a look from here says enough about a cell in range to be worth repeating.
  [[nodiscard]] SORTIE_INLINE bool informs(Task task, int x, int y) const {
    const SensorParams& sensor = params.sensor(task);
    return sensor.follows_the_paper ||
           sensor.table.informs_at(item.tables, state.vehicle.place.distance_squared(x, y));
  }

  /// The stopping rule, for a cell inside the gate around `place`.
  [[nodiscard]] SORTIE_INLINE Bounds bounds(Task task, Place place, int x, int y) const {
    const SensorParams& sensor = params.sensor(task);
    Bounds bounds;
    if (const int whole = (x - place.x) * (x - place.x) + (y - place.y) * (y - place.y);
        place.on_centre() && whole < sensor.whole_squares) {
      const auto [node, fraction] = state.uncertainty.price;
      const Bounds* nodes =
          table(sensor.rule_by_square) + (whole * params.decision.floors.nodes + node);
      bounds = {.lower = multiply_add(nodes[1].lower - nodes[0].lower, fraction, nodes[0].lower),
                .upper = multiply_add(nodes[1].upper - nodes[0].upper, fraction, nodes[0].upper)};
    } else {
      bounds = params.rule_at(item.tables, task, place.distance_squared(x, y),
                              state.uncertainty.floors, kLogOddsPerUnit<Belief>);
    }
    if (!params.decision.rule_ignores_prior) return bounds;
    const float origin = to_float(prior_of(task, x, y));
    return {.lower = origin + bounds.lower, .upper = origin + bounds.upper};
  }

  [[nodiscard]] SORTIE_INLINE std::int32_t prior_of(Task task, int x, int y) const {
    if (task == Task::kClassify) return params.world.class_prior;
    return as_belief<Belief>(world.ground(item.shared_tables, params.world.ground.prior,
                                          TileIndex::of(x, y))[lane_of(x, y)]);
  }
};

template <class Mission>
concept SearchMission =
    std::same_as<Mission, Search<typename Mission::Team, typename Mission::Belief>>;

}  // namespace sortie::search
