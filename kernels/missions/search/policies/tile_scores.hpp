#pragma once

// A score for each tile of each sector, with which a policy finds the best ground without reading
// the whole world.

#include "kernels/missions/search/policies/view.hpp"

namespace sortie::search {

/// Renews the scores of the tiles under `changed`, with `score(box)` of each sector's part of them.
template <LaneTeam Team, class Score>
SORTIE_INLINE void rescore_tiles(PolicyView<Team> view, Box changed, const Score& score) {
  for (int vehicle = 0; vehicle < view.params().vehicles; ++vehicle) {
    const Box sector = view.table(view.params().sectors)[vehicle].box;
    if (changed.within(sector).area() == 0) continue;
    const Box tiles = tiles_under(changed.within(sector));
    for (int y = tiles.bottom; y < tiles.top; ++y) {
      for (int x = tiles.left; x < tiles.right; ++x) {
        const std::int32_t value = score(view.tile_box(x, y).within(sector));
        view.team().once([&]() SORTIE_LAMBDA { *view.tile_score(vehicle, x, y) = value; });
      }
    }
  }
}

/// The vehicle's own tile with the lowest `rank(scores, tile_x, tile_y)`.
template <LaneTeam Team, class Rank>
SORTIE_INLINE ScoredCell best_tile(PolicyView<Team> view, const Rank& rank) {
  return lowest_scoring(view.team(), tiles_under(view.sector().box),
                        [&](const Strip<Team>& strip, int y) SORTIE_LAMBDA {
                          return rank(Team::load(view.tile_score(view.vehicle_index(), strip.x, y)),
                                      strip.column, y);
                        });
}

}  // namespace sortie::search
