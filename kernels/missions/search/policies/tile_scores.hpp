#pragma once

// A score for each tile of each sector, with which a policy finds the best ground without reading
// the whole world.

#include "kernels/missions/search/general/mission.hpp"
#include "kernels/missions/search/nearest_cell.hpp"

namespace sortie::search {

template <class Team>
SORTIE_INLINE std::int32_t* tile_score(const GeneralSearch<Team>& mission, int vehicle, int tile_x,
                                       int tile_y) {
  const WorldParams& world = mission.params.world;
  return mission.world.template array<std::int32_t>(
      world.layout.tile_scores + (vehicle * world.tiles.height + tile_y) * world.tiles.width +
      tile_x);
}

/// Renews the scores of the tiles under `changed`, with `score(box)` of each sector's part of them.
template <class Team, class Score>
SORTIE_INLINE void rescore_tiles(const GeneralSearch<Team>& mission, Box changed,
                                 const Score& score) {
  for (int vehicle = 0; vehicle < mission.general.vehicles; ++vehicle) {
    const Box sector = mission.general.sectors.in(mission.item.tables)[vehicle].box;
    if (changed.within(sector).area() == 0) continue;
    const Box tiles = tiles_under(changed.within(sector));
    for (int y = tiles.bottom; y < tiles.top; ++y) {
      for (int x = tiles.left; x < tiles.right; ++x) {
        const std::int32_t value = score(mission.world.tile_box(x, y).within(sector));
        mission.team.once([&]() SORTIE_LAMBDA { *tile_score(mission, vehicle, x, y) = value; });
      }
    }
  }
}

/// The vehicle's own tile with the lowest `rank(scores, tile_x, tile_y)`.
template <class Team, class Rank>
SORTIE_INLINE ScoredCell best_tile(const GeneralSearch<Team>& mission, const Rank& rank) {
  return lowest_scoring(mission.team, tiles_under(mission.sector.box),
                        [&](const Strip<Team>& strip, int y) SORTIE_LAMBDA {
                          return rank(
                              Team::load(tile_score(mission, mission.vehicle_index, strip.x, y)),
                              strip.column, y);
                        });
}

}  // namespace sortie::search
