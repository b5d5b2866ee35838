#pragma once

// Finds the nearest pending cell: an open one or, once the search is done, a found one whose class
// is not settled. Tile summaries keep the cost to the distance, whatever the size of the world.

#include "kernels/search/best_cell.hpp"
#include "kernels/search/classify.hpp"

namespace sortie::search {

/// Scores a distance by its float's bits, which order as the distances do.
template <class Float>
SORTIE_INLINE auto distance_score(Float distance_squared) {
  return float_bits(distance_squared);
}

template <class Team>
SORTIE_TEAM_FN ScoredCell nearest_pending_in(const Mission<Team>& mission, Box box) {
  using Int = Team::Int;
  const World<Team>& world = mission.world;
  const Uncertainty& uncertainty = mission.state.uncertainty;
  const Place place = mission.state.vehicle.place;
  world.touch(box, tile::kStarted);
  return lowest_scoring(mission.team, box, [&](const Strip<Team>& strip, int y) SORTIE_LAMBDA {
    const Int belief = Team::load(world.belief(strip.x, y));
    const auto pending =
        uncertainty.done()
            ? belief > 0 && unsettled(Team::load(world.classes(strip.x, y)), uncertainty)
            : magnitude(belief) < mission.params.decision.open_below;
    return select(pending, distance_score(place.distance_squared(strip.column, y)), Int(kNoScore));
  });
}

/// Improves on `best` with one tile's cells, unless its summary or its distance rules that out.
template <class Team>
SORTIE_INLINE void search_tile(const Mission<Team>& mission, int tile_x, int tile_y,
                               ScoredCell& best) {
  const std::int32_t flag =
      mission.state.uncertainty.done() ? tile::kMayBeUnsettled : tile::kMayBeOpen;
  std::int32_t& summary = mission.world.summary(tile_x, tile_y);
  if ((summary & flag) == 0) return;

  const Box box = mission.world.tile_box(tile_x, tile_y);
  const Place place = mission.state.vehicle.place;
  const float nearest = place.distance_squared(greater(box.left, lesser(place.x, box.right - 1)),
                                               greater(box.bottom, lesser(place.y, box.top - 1)));
  if (distance_score(nearest) > best.score) return;

  const ScoredCell found = nearest_pending_in(mission, box);
  if (!found.exists()) {
    mission.team.once([&]() SORTIE_LAMBDA { summary &= ~flag; });
  } else if (found.beats(best)) {
    best = found;
  }
}

/// Whether no cell at `distance` or more could match `best`.
SORTIE_INLINE bool nearer_than(ScoredCell best, int distance) {
  return best.score < distance_score(to_float(distance) * to_float(distance));
}

template <class Team>
SORTIE_TEAM_FN ScoredCell nearest_pending(const Mission<Team>& mission) {
  const WorldParams& world = mission.params.world;
  const Place place = mission.state.vehicle.place;
  ScoredCell best;

  // Most often it is close by, unless the last look has just shown that it is not.
  constexpr int kCloseRadius = 3;
  if (mission.state.uncertainty.done() || mission.state.uncertainty.open_in_sight) {
    best = nearest_pending_in(mission, world.extent.around(place, kCloseRadius));
    if (nearer_than(best, kCloseRadius + 1)) return best;
  }

  const int home_x = place.x / kTileSide;
  const int home_y = place.y / kTileSide;
  const int rings = greater(greater(home_x + 1, world.tiles.width - home_x),
                            greater(home_y + 1, world.tiles.height - home_y));
  for (int ring = 0; ring < rings && !nearer_than(best, greater(ring - 1, 0) * kTileSide); ++ring) {
    const Box square = world.tiles.clip({.left = home_x - ring,
                                         .bottom = home_y - ring,
                                         .right = home_x + ring + 1,
                                         .top = home_y + ring + 1});
    for (int tile_y = square.bottom; tile_y < square.top; ++tile_y) {
      // Rows between the ring's first and last hold its two ends alone.
      const bool whole_row = magnitude(tile_y - home_y) == ring;
      const int first = whole_row || home_x >= ring ? square.left : home_x + ring;
      for (int tile_x = first; tile_x < square.right; tile_x += whole_row ? 1 : 2 * ring) {
        search_tile(mission, tile_x, tile_y, best);
      }
    }
  }
  return best;
}

}  // namespace sortie::search
