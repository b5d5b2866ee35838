#pragma once

// A score for each block of each sector, with which a policy finds the best ground without reading
// the whole world.

#include "kernels/missions/search/policies/view.hpp"

namespace sortie::search {

/// Renews the scores of the blocks under `changed`, with `score(box)` of each sector's part of
/// them.
template <SearchMission Mission, class Score>
SORTIE_INLINE void rescore_blocks(PolicyView<Mission> view, Box changed, const Score& score) {
  for (int vehicle = 0; vehicle < view.params().vehicle.count; ++vehicle) {
    const Box sector = view.table(view.params().vehicle.sectors)[vehicle].box;
    if (changed.within(sector).area() == 0) continue;
    const Box blocks = blocks_under(changed.within(sector));
    for (int y = blocks.bottom; y < blocks.top; ++y) {
      for (int x = blocks.left; x < blocks.right; ++x) {
        const std::int32_t value = score(view.block_box(x, y).within(sector));
        view.team().once([&]() SORTIE_LAMBDA { *view.block_score(vehicle, x, y) = value; });
      }
    }
  }
}

/// The cells of a tile that lie in a sector's part of a block. Outside a lone vehicle's sector
/// there is no domain, so it needs no such care.
template <SearchMission Mission>
SORTIE_INLINE Bits cells_of_part(PolicyView<Mission> view, Box part, TileIndex tile) {
  return view.params().vehicle.count == 1 ? kAllCells : cells_in(part, tile);
}

/// Of the blocks under a part of the vehicle's sector, the one with the lowest `rank(scores,
/// block_x, block_y)`, which takes the blocks of a row some at a time. A tie goes to the lowest
/// index.
template <SearchMission Mission, class Rank>
SORTIE_INLINE ScoredCell best_block(PolicyView<Mission> view, Box part, const Rank& rank) {
  using Team = Mission::Team;
  using Int = Team::Int;
  Int least = kNoScore;
  Int where = kNoCell;
  view.team().for_each_strip(blocks_under(part), [&](const Strip<Team>& strip) SORTIE_LAMBDA {
    for (int y = strip.y; y < strip.y + strip.rows; ++y) {
      const Int own =
          rank(Team::load(view.block_score(view.vehicle_index(), strip.x, y)), strip.column, y);
      const Int block = cell_id(strip.column, Int(y));
      const auto better = strip.live && (own < least || (own == least && block < where));
      least = select(better, own, least);
      where = select(better, block, where);
    }
  });
  const std::int32_t score = view.team().least(least);
  return {.score = score, .cell = view.team().least(select(least == score, where, Int(kNoCell)))};
}

}  // namespace sortie::search
