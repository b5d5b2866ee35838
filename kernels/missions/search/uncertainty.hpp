#pragma once

// Keeps J and the counts of cells up to date by differences, so that a step costs its footprint and
// not the world.

#include <cstdint>

#include "kernels/missions/search/mission.hpp"

namespace sortie::search {

/// Sets the cost of a look and the classification goal from J, equations (7) and (8).
template <SearchMission Mission>
SORTIE_INLINE void update_look_cost(const Mission& mission) {
  const DecisionParams& decision = mission.params.decision;
  Uncertainty& uncertainty = mission.state.uncertainty;
  uncertainty.floors = max(entropy_of<typename Mission::Belief>(uncertainty) *
                               only_if(!uncertainty.done(), decision.floors_per_entropy_unit),
                           1.0F);
  uncertainty.price = decision.floors.locate(uncertainty.floors);
  uncertainty.unsettled_below =
      truncate(uncertainty.price.interpolate(mission.table(decision.unsettled_below)));
}

/// Gives up to kMostTilesInASum tiles new beliefs, and adds up what that changes.
template <TileTeam Team, class Belief>
class BeliefChange {
 public:
  using Beliefs = Team::template Cells<Belief>;

  SORTIE_INLINE BeliefChange(const Team& team, const DecisionParams& decision,
                             const std::byte* tables)
      : open_below_(decision.open_below),
        present_above_(decision.present_above),
        entropy_(team, *decision.entropy.in(tables)),
        team_(team) {}

  /// Returns each cell's |ℓ|.
  SORTIE_INLINE Beliefs set(Tile<Belief>& tile, Beliefs beliefs, Bits looked_at, Bits object) {
    team_.store_tile(tile.belief.data(), beliefs);
    const Beliefs certainty = abs(beliefs);
    entropy_.replace(tile.entropy.data(), certainty);
    const Bits open = team_.bits(certainty < open_below_);
    const Bits present = team_.bits(beliefs > present_above_);
    const std::int32_t counts = (count_bits(present & object) << 16) + count_bits(open);
    counts_ += counts - tile.marks.counts;
    team_.write(tile.marks, {.looked_at = tile.marks.looked_at | looked_at,
                             .open = open,
                             .present = present,
                             .counts = counts});
    return certainty;
  }

  [[nodiscard]] SORTIE_INLINE FixedSum entropy() const { return entropy_.sum(); }
  [[nodiscard]] SORTIE_INLINE int opened() const { return static_cast<std::int16_t>(counts_); }

  SORTIE_INLINE void add_to(State& state) const {
    const FixedSum change = entropy();
    state.uncertainty.entropy.whole += change.whole;
    if constexpr (!kIsCoarse<Belief>) state.uncertainty.entropy.fine += change.fine;
    state.uncertainty.open_cells += opened();
    state.effort.found += (counts_ - opened()) >> 16;
  }

 private:
  Beliefs open_below_, present_above_;
  EntropyChange<Team, Belief> entropy_;
  Team team_;
  std::int32_t counts_ = 0;  // The change in those of the Marks.
};

template <SearchMission Mission>
SORTIE_INLINE auto belief_change(const Mission& mission) {
  return BeliefChange<typename Mission::Team, typename Mission::Belief>(
      mission.team, mission.params.decision, mission.item.tables);
}

}  // namespace sortie::search
