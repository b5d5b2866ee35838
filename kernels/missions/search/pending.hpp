#pragma once

// A cell is pending while it is open or, once the search is done, found but not yet classified.

#include "kernels/missions/search/classify.hpp"
#include "kernels/missions/search/nearest_cell.hpp"

namespace sortie::search {

template <SearchMission Mission>
struct Pending {
  const Mission& mission;

  SORTIE_INLINE auto operator()(const Mission::Strip& strip, int y) const {
    const Uncertainty& uncertainty = mission.state.uncertainty;
    const DecisionParams& decision = mission.params.decision;
    const auto belief = mission.team.load(mission.world.belief(strip.x, y));
    return uncertainty.done()
               ? belief >= decision.found_from &&
                     unsettled(mission.team.load(mission.world.classes(strip.x, y)), uncertainty)
               : abs(belief) < decision.open_below;
  }

  [[nodiscard]] SORTIE_INLINE bool may_be_in(int tile_x, int tile_y) const {
    return (mission.world.summary(tile_x, tile_y) & flag()) != 0;
  }
  SORTIE_INLINE void is_not_in(int tile_x, int tile_y) const {
    mission.team.once([&]() SORTIE_LAMBDA { mission.world.summary(tile_x, tile_y) &= ~flag(); });
  }

  [[nodiscard]] SORTIE_INLINE std::int32_t flag() const {
    return mission.state.uncertainty.done() ? tile::kMayBeUnsettled : tile::kMayBeOpen;
  }
};

template <SearchMission Mission>
SORTIE_TEAM_FN ScoredCell nearest_pending(const Mission& mission) {
  const Pending<Mission> pending{mission};
  const State& state = mission.state;
  ScoredCell best;

  // Most often it is close by, unless the last look has just shown that it is not.
  constexpr int kCloseRadius = 7;
  if (state.uncertainty.done() || state.vehicle.open_in_sight) {
    best = nearest_in(
        mission, mission.params.world.extent.around(state.vehicle.place, kCloseRadius), pending);
    if (nearer_than(best, kCloseRadius + 1)) return best;
  }
  return nearest_cell(mission, pending, best);
}

}  // namespace sortie::search
