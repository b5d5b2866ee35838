#pragma once

// Lays a world's truth and first beliefs. A large and uniform one is laid a block at a time, when a
// vehicle first needs it, so a short mission does not pay for all of it.

#include "kernels/missions/search/uncertainty.hpp"

namespace sortie::search {

/// All that laying a block takes. It holds no reference to the State, which a call therefore cannot
/// change.
template <TileTeam Team, class Belief>
struct Ground {
  Team team;
  const Params* params;
  const std::byte* tables;
  const std::byte* shared_tables;
  World<Belief> world;
  Draws draws;

  /// Calls `take(tile, cells)` for a block's tiles, with the cells whose draws are below their
  /// thresholds. `thresholds(tile)` points to those, or is one for all. They depend on the block's
  /// place alone, so cases of any size and sensor face the same world.
  template <class Thresholds, class Take>
  SORTIE_INLINE void draw(Purpose purpose, int block_x, int block_y, const Thresholds& thresholds,
                          const Take& take) const {
    DrawSet& set = world.head().truth_draws;
    const std::int64_t number = cell_id(block_x, block_y);
    set.fill(team, draws, purpose, number);
    const Box box = world.block_box(block_x, block_y);
    team.for_each_tile(tiles_under(box), [&](TileIndex tile) SORTIE_LAMBDA {
      const int index = (tile.band & 3) * 2 + (tile.column & 1);
      take(tile, cells_below(team.load_tile(set.of_tile(index)), thresholds(tile), purpose,
                             number * DrawSet::kTiles + index));
    });
  }

  template <class Halves>
  [[nodiscard]] SORTIE_INLINE Bits cells_below(Halves high_draws, std::int32_t threshold,
                                               Purpose purpose, std::int64_t number) const {
    return team.bits(is_below<std::int16_t>(
        team, high_draws, Halves(threshold >> 16), [&](Bits tied) SORTIE_LAMBDA {
          return break_ties(team, tied, {draws, purpose, number},
                            [=](int /*lane*/) SORTIE_LAMBDA { return threshold; });
        }));
  }
  template <class Halves>
  [[nodiscard]] SORTIE_INLINE Bits cells_below(Halves high_draws, const std::int32_t* thresholds,
                                               Purpose purpose, std::int64_t number) const {
    const Halves high = team.template as<std::int16_t>(team.load_tile(thresholds) >> 16);
    return team.bits(is_below<std::int16_t>(team, high_draws, high, [&](Bits tied) SORTIE_LAMBDA {
      return break_ties(team, tied, {draws, purpose, number},
                        [=](int lane) SORTIE_LAMBDA { return thresholds[lane]; });
    }));
  }
};

template <SearchMission Mission>
SORTIE_INLINE auto ground_of(const Mission& mission) {
  return Ground<typename Mission::Team, typename Mission::Belief>{
      mission.team,  &mission.params, mission.item.tables, mission.item.shared_tables,
      mission.world, mission.draws()};
}

/// What a block adds to the uncertainty.
struct LaidBlock {
  FixedSum entropy;
  int open_cells;
};

template <TileTeam Team, class Belief>
SORTIE_SELDOM LaidBlock lay_block(Ground<Team, Belief> ground, int block_x, int block_y) {
  using Ints = Team::template Cells<std::int32_t>;
  const Team& team = ground.team;
  const World<Belief>& world = ground.world;
  const WorldParams& params = world.params();
  const auto tabulated = [&](Table<std::int32_t> table, TileIndex tile) SORTIE_LAMBDA {
    return world.ground(ground.shared_tables, table, tile);
  };
  const Box box = world.block_box(block_x, block_y);

  team.for_each_tile(tiles_under(box), [&](TileIndex index) SORTIE_LAMBDA {
    Tile<Belief>& tile = world.tile(index);
    team.store_tile(tile.class_belief.data(), team.template as<Belief>(Ints(params.class_prior)));
    team.store_tile(tile.entropy.data(), Ints(0));
    team.once([&]() SORTIE_LAMBDA {
      tile.marks = {};
      tile.stands_wrong = tile.class_stands_wrong = tile.listed = 0;
    });
  });
  BeliefChange<Team, Belief> change(team, ground.params->decision, ground.tables);
  ground.draw(
      Purpose::kObjects, block_x, block_y,
      [&](TileIndex index) SORTIE_LAMBDA { return tabulated(params.ground.object_below, index); },
      [&](TileIndex index, Bits objects) SORTIE_LAMBDA {
        const Ints prior = team.load_tile(tabulated(params.ground.prior, index));
        const Bits inside = team.bits(prior > GroundParams::kOutside) & cells_in(box, index);
        const Ints belief =
            select(team.template mask<std::int32_t>(inside), prior, Ints(-kSaturation));
        Tile<Belief>& tile = world.tile(index);
        change.set(tile, team.template as<Belief>(as_belief<Belief>(belief)), 0, objects);
        team.write(
            tile.truth,
            {.inside = inside, .object = objects & inside, .visible = objects & inside, .is_f = 0});
      });
  ground.draw(
      Purpose::kClasses, block_x, block_y,
      [&](TileIndex) SORTIE_LAMBDA { return params.is_f_below; },
      [&](TileIndex index, Bits is_f)
          SORTIE_LAMBDA { team.write(world.tile(index).truth.is_f, is_f); });
  if (params.ground.undetectable_below != kLowestDraw) {
    ground.draw(
        Purpose::kVisibility, block_x, block_y,
        [&](TileIndex) SORTIE_LAMBDA { return params.ground.undetectable_below; },
        [&](TileIndex index, Bits hidden) SORTIE_LAMBDA {
          Truth& truth = world.tile(index).truth;
          team.write(truth.visible, truth.object & ~hidden);
        });
  }
  return {.entropy = change.entropy(), .open_cells = change.opened()};
}

template <TileTeam Team, class Belief>
SORTIE_SELDOM void touch_each(Ground<Team, Belief> ground, Box blocks, std::int32_t flags) {
  for (int y = blocks.bottom; y < blocks.top; ++y) {
    for (int x = blocks.left; x < blocks.right; ++x) {
      std::int32_t& known = ground.world.block_flags(x, y);
      if ((known & flags) == flags) continue;
      if ((known & block::kLaid) == 0) lay_block(ground, x, y);
      ground.team.once([&]() SORTIE_LAMBDA { known |= flags; });
    }
  }
}

/// Lays the blocks under some cells if they are not laid yet, and adds `flags` to theirs.
template <SearchMission Mission>
SORTIE_INLINE void touch(const Mission& mission, Box cells, std::int32_t flags) {
  if (mission.params.world.is_small || cells.area() <= 0) return;
  const Box blocks = blocks_under(cells);
  const std::int32_t* low = &mission.world.block_flags(0, blocks.bottom);
  const std::int32_t* high = &mission.world.block_flags(0, blocks.top - 1);
  const std::int32_t at_corners =
      low[blocks.left] & low[blocks.right - 1] & high[blocks.left] & high[blocks.right - 1];
  if (max(blocks.width(), blocks.height()) > 2 || (at_corners & flags) != flags)
    touch_each(ground_of(mission), blocks, flags);
}

/// Forgets the last mission.
template <SearchMission Mission>
SORTIE_TEAM_FN void lay_ground(const Mission& mission) {
  const WorldParams& params = mission.params.world;
  const DecisionParams& decision = mission.params.decision;
  Uncertainty& uncertainty = mission.state.uncertainty;
  // A replay shows the whole world.
  const bool is_lazy = params.starts_lazily && !mission.item.stepwise;
  const bool is_open = abs(params.prior) < decision.open_below;
  const std::int32_t flags =
      !is_lazy ? block::kLookedAt
               : only_if(is_open, block::kMayBeOpen) |
                     only_if(params.prior > decision.found_above, block::kMayBeUnsettled);
  mission.record([](Counters& counters) SORTIE_LAMBDA { counters = {}; });
  mission.team.for_each_index(params.blocks.cells(), [&](int index) SORTIE_LAMBDA {
    mission.world.block_flags(index, 0) = flags;
  });
  if (is_lazy) {
    uncertainty.entropy = {.whole = params.cells * params.prior_entropy.whole,
                           .fine = params.cells * params.prior_entropy.fine};
    uncertainty.open_cells = only_if(is_open, params.cells);
  }
  for (int y = 0; !is_lazy && y < params.blocks.height; ++y) {
    for (int x = 0; x < params.blocks.width; ++x) {
      const LaidBlock laid = lay_block(ground_of(mission), x, y);
      uncertainty.entropy += laid.entropy;
      uncertainty.open_cells += laid.open_cells;
    }
  }
  update_look_cost(mission);
}

}  // namespace sortie::search
