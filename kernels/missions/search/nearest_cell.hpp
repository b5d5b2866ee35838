#pragma once

// Finds the nearest cell of some sort: close by, and then in rings of blocks, so that the cost
// follows the distance and not the size of the world.
//
// `wanted(tile)` gives such cells. It also says which blocks it `may_be_in`, and is told those that
// it `is_not_in`.

#include "kernels/missions/search/best_cell.hpp"
#include "kernels/missions/search/ground.hpp"

namespace sortie::search {

/// Scores a distance by its float's bits, which order as the distances do.
template <class Float>
SORTIE_INLINE auto distance_score(Float distance_squared) {
  return float_bits(distance_squared);
}

/// Whether no cell at `distance` or more could match `best`.
SORTIE_INLINE bool nearer_than(ScoredCell best, int distance) {
  return best.score < distance_score(to_float(distance) * to_float(distance));
}

/// The vehicle's nearest own cell that is wanted, in the tiles under `box`.
template <SearchMission Mission, class Wanted>
SORTIE_TEAM_FN ScoredCell nearest_in(const Mission& mission, Box box, const Wanted& wanted) {
  touch(mission, box, block::kLaid);
  const Place place = mission.state.vehicle.place;
  LowestCell nearest(mission.team);
  mission.team.for_each_tile(tiles_under(box), [&](TileIndex tile) SORTIE_LAMBDA {
    const Bits cells = mission.own(wanted(tile), tile);
    if (Mission::Team::kHidesLatency && cells == 0) return;  // A CPU would mispredict this.
    nearest.offer(tile, cells, distance_score(place.distances_squared(mission.team, tile)));
  });
  return nearest.best();
}

/// Improves on `best` with one block's cells, unless its flags or its distance rule that out.
template <SearchMission Mission, class Wanted>
SORTIE_INLINE void search_block(const Mission& mission, const Wanted& wanted, int block_x,
                                int block_y, ScoredCell& best) {
  if (!wanted.may_be_in(block_x, block_y)) return;
  const Box box = mission.world.block_box(block_x, block_y);
  const Place place = mission.state.vehicle.place;
  const float nearest = place.distance_squared(max(box.left, min(place.x, box.right - 1)),
                                               max(box.bottom, min(place.y, box.top - 1)));
  if (distance_score(nearest) > best.score) return;

  const ScoredCell found = nearest_in(mission, box, wanted);
  best = lower_of(found, best);
  if (!found.exists() && mission.own(box).area() == box.area()) wanted.is_not_in(block_x, block_y);
}

template <SearchMission Mission, class Wanted>
SORTIE_TEAM_FN ScoredCell nearest_by_blocks(const Mission& mission, const Wanted& wanted,
                                            ScoredCell best) {
  const Box blocks = blocks_under(mission.own(mission.params.world.extent.box()));
  const int home_x = mission.state.vehicle.place.x / kBlockSide;
  const int home_y = mission.state.vehicle.place.y / kBlockSide;
  const int rings = max(max(home_x + 1 - blocks.left, blocks.right - home_x),
                        max(home_y + 1 - blocks.bottom, blocks.top - home_y));
  for (int ring = 0; ring < rings && !nearer_than(best, max(ring - 1, 0) * kBlockSide); ++ring) {
    const Box square = blocks.within({.left = home_x - ring,
                                      .bottom = home_y - ring,
                                      .right = home_x + ring + 1,
                                      .top = home_y + ring + 1});
    for (int y = square.bottom; y < square.top; ++y) {
      // Rows between the ring's first and last hold its two ends alone.
      const bool whole_row = abs(y - home_y) == ring;
      const int first = whole_row || home_x - ring >= blocks.left ? square.left : home_x + ring;
      for (int x = first; x < square.right; x += whole_row ? 1 : 2 * ring) {
        if (x >= square.left) search_block(mission, wanted, x, y, best);
      }
    }
  }
  return best;
}

template <SearchMission Mission, class Wanted>
SORTIE_INLINE ScoredCell nearest_cell(const Mission& mission, const Wanted& wanted, int close) {
  const WorldParams& world = mission.params.world;
  // At most two rounds: within `close` and then, in a small world, all of it.
  for (int radius = close;; radius = kLongestSide) {
    const Box box = world.extent.around(mission.state.vehicle.place, radius);
    const ScoredCell best = nearest_in(mission, box, wanted);
    if (box.area() == world.extent.cells() || nearer_than(best, radius + 1)) return best;
    if (!world.is_small) return nearest_by_blocks(mission, wanted, best);
  }
}

}  // namespace sortie::search
