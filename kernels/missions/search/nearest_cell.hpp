#pragma once

// Finds the nearest cell of some sort by searching tiles in rings, so the cost follows the distance
// and not the size of the world.

#include "kernels/missions/search/best_cell.hpp"
#include "kernels/missions/search/state.hpp"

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

/// The vehicle's nearest own cell in `box` for which `wanted(strip, y)` holds.
template <SearchMission Mission, class Wanted>
SORTIE_TEAM_FN ScoredCell nearest_in(const Mission& mission, Box box, const Wanted& wanted) {
  using Int = Mission::Int;
  const Place place = mission.state.vehicle.place;
  mission.world.touch(box, tile::kStarted);
  return lowest_scoring(
      mission.team, mission.own(box), [&](const Mission::Strip& strip, int y) SORTIE_LAMBDA {
        return select(wanted(strip, y), distance_score(place.distance_squared(strip.column, y)),
                      Int(kNoScore));
      });
}

/// Improves on `best` with one tile's cells, unless its summary or its distance rules that out.
template <SearchMission Mission, class Wanted>
SORTIE_INLINE void search_tile(const Mission& mission, const Wanted& wanted, int tile_x, int tile_y,
                               ScoredCell& best) {
  if (!wanted.may_be_in(tile_x, tile_y)) return;
  const Box box = mission.world.tile_box(tile_x, tile_y);
  const Place place = mission.state.vehicle.place;
  const float nearest = place.distance_squared(max(box.left, min(place.x, box.right - 1)),
                                               max(box.bottom, min(place.y, box.top - 1)));
  if (distance_score(nearest) > best.score) return;

  const ScoredCell found = nearest_in(mission, box, wanted);
  if (found.beats(best)) best = found;
  if (!found.exists() && mission.own(box).area() == box.area()) wanted.is_not_in(tile_x, tile_y);
}

/// `wanted` also says which tiles it `may_be_in`, and is told those that it `is_not_in`.
template <SearchMission Mission, class Wanted>
SORTIE_INLINE ScoredCell nearest_cell(const Mission& mission, const Wanted& wanted,
                                      ScoredCell best = {}) {
  const Box tiles = tiles_under(mission.own(mission.params.world.extent.box()));
  const int home_x = mission.state.vehicle.place.x / kTileSide;
  const int home_y = mission.state.vehicle.place.y / kTileSide;
  const int rings = max(max(home_x + 1 - tiles.left, tiles.right - home_x),
                        max(home_y + 1 - tiles.bottom, tiles.top - home_y));
  for (int ring = 0; ring < rings && !nearer_than(best, max(ring - 1, 0) * kTileSide); ++ring) {
    const Box square = tiles.within({.left = home_x - ring,
                                     .bottom = home_y - ring,
                                     .right = home_x + ring + 1,
                                     .top = home_y + ring + 1});
    for (int tile_y = square.bottom; tile_y < square.top; ++tile_y) {
      // Rows between the ring's first and last hold its two ends alone.
      const bool whole_row = abs(tile_y - home_y) == ring;
      const int first = whole_row || home_x - ring >= tiles.left ? square.left : home_x + ring;
      for (int tile_x = first; tile_x < square.right; tile_x += whole_row ? 1 : 2 * ring) {
        if (tile_x >= square.left) search_tile(mission, wanted, tile_x, tile_y, best);
      }
    }
  }
  return best;
}

}  // namespace sortie::search
