#pragma once

// The search sensor's look at its whole footprint: the loop where a campaign spends its time.

#include <cstdint>

#include "kernels/missions/search/best_cell.hpp"
#include "kernels/missions/search/ground.hpp"
#include "kernels/missions/search/sensing.hpp"

namespace sortie::search {

/// The open cell of highest entropy within one move, as in equation (19), among those of a patch.
/// The highest entropy is the lowest |ℓ|, and a tie goes to the lowest cell index.
template <SearchMission Mission>
class MostUncertain {
 public:
  using Belief = Mission::Belief;
  using Beliefs = Mission::Beliefs;

  SORTIE_INLINE MostUncertain(const Mission& mission, Box patch)
      : mission_(mission),
        first_{patch.left, patch.bottom},
        least_(mission.params.decision.open_below) {}

  SORTIE_INLINE void offer(const PatchTile& tile, Bits reach, Beliefs certainty) {
    const auto better = mission_.mask(reach) && certainty < least_;
    where_ = select(better, Beliefs(tile.first_cell), where_);
    least_ = select(better, certainty, least_);
  }

  /// Its score is `open_below` if there is none.
  [[nodiscard]] SORTIE_INLINE ScoredCell best() const {
    const auto& team = mission_.team;
    const Beliefs places =
        where_ + (team.template cell_y<Belief>() << kPatchRowBits) + team.template cell_x<Belief>();
    std::int32_t least = 0;
    int where = 0;
    if constexpr (kIsCoarse<Belief>) {
      const std::int32_t both = team.least_pair(least_, places);
      least = both >> 16;
      where = both & 0xFFFF;
    } else {
      least = team.least(least_);
      where = team.least(select(least_ == Beliefs(least), places, Beliefs(kNoCell)));
    }
    return {.score = least,
            .cell = cell_id(first_.x() + x_in_patch(where), first_.y() + y_in_patch(where))};
  }

 private:
  const Mission& mission_;
  TileIndex first_;
  Beliefs least_;
  Beliefs where_ = 0;
};

/// Ahead of a look: counts the objects that it is the first to see, and that the prior had already
/// declared present. They are not found until then.
template <SearchMission Mission>
SORTIE_TEAM_FN void count_presumed_objects(const Mission& mission) {
  const Place place = mission.state.vehicle.place;
  const Box tiles = tiles_under(mission.box_of(mission.params.search_sensor.footprint, place));
  int objects = 0;
  mission.team.for_each_tile(tiles, [&](TileIndex index) SORTIE_LAMBDA {
    const auto& tile = mission.world.tile(index);
    const Bits seen = mission.team.bits(place.distances_squared(mission.team, index) <=
                                        mission.params.search_sensor.footprint.most_squared);
    objects += count_bits(seen & tile.truth.object & tile.marks.present & ~tile.marks.looked_at);
  });
  mission.record([&](Counters& counters) SORTIE_LAMBDA { counters.presumed += objects; });
}

template <class Sensing, SearchMission Mission>
SORTIE_INLINE ScoredCell look_at_patch(const Mission& mission, Place place, Box patch) {
  using Belief = Mission::Belief;
  State& state = mission.state;
  state.search_draws.make(mission.team, mission.draws(), Purpose::kSearchLook,
                          mission.world.head().search_draws, patch.area());

  const Sensing sensing(mission, place, patch);
  auto change = belief_change(mission);
  MostUncertain most_uncertain(mission, patch);
  const bool is_all_own = mission.owns_all(patch);
  Tile<Belief>* const first = &mission.world.tile({patch.left, patch.bottom});
  std::int64_t draws = state.search_draws.next();
  int observations = 0;
  const PatchTiles& tiles = mission.table(mission.params.patches)[patch.width() - 1];
  mission.team.for_each_tile(tiles.data(), patch.area(), [&](const PatchTile& own) SORTIE_LAMBDA {
    Tile<Belief>& tile = first[own.in_world];
    const Truth& truth = tile.truth;
    const auto sight = sensing.sight(own);
    const Bits seen = sight.footprint & truth.inside;
    if (((sight.footprint | sight.reach) & truth.inside) == 0) [[unlikely]]
      return;
    const Bits reach = is_all_own ? sight.reach : mission.own(sight.reach, own.in(patch));
    const auto ratios = sensing.ratios(sight, own, truth.visible, draws++);
    const auto beliefs = after_look<Belief>(mission.team.load_tile(tile.belief.data()),
                                            only_if(mission.mask(seen), ratios));
    most_uncertain.offer(own, reach, change.set(tile, beliefs, seen, truth.object));
    observations += count_bits(seen);
  });
  state.search_draws.use_up_to(draws);
  state.effort.observations += observations;
  change.add_to(state);
  return most_uncertain.best();
}

template <class Sensing, SearchMission Mission>
SORTIE_TEAM_FN void look_with(const Mission& flying) {
  const Mission mission = flying;  // No store to a tile can change a copy.
  const Params& params = mission.params;
  const Place place = Sensing::place_of(mission.state.vehicle);
  const Box box = mission.box_of(params.search_sensor.footprint, place);
  touch(flying, box, block::kLookedAt);
  if (params.world.presumes_objects) count_presumed_objects(flying);

  ScoredCell best{.score = params.decision.open_below};
  for_each_patch(tiles_under(box), [&](Box patch) SORTIE_LAMBDA {
    best = lower_of(look_at_patch<Sensing>(mission, place, patch), best);
  });
  mission.state.vehicle.most_uncertain =
      best.score < params.decision.open_below ? best.cell : kNoCell;
  ++mission.state.effort.search_steps;
  update_look_cost(mission);
}

template <SearchMission Mission>
SORTIE_INLINE void look(const Mission& mission) {
  if (mission.params.stencil.pitch > 0 && mission.state.vehicle.place.on_centre()) {
    look_with<StencilSensing<Mission>>(mission);
  } else {
    look_with<TableSensing<Mission>>(mission);
  }
}

}  // namespace sortie::search
