#pragma once

// Keeps J and the count of open cells up to date by differences, so that a step costs its footprint
// and not the world.

#include <cstdint>

#include "kernels/missions/search/most_uncertain.hpp"

namespace sortie::search {

/// Sets the cost of a look and the classification goal from J, equations (7) and (8).
SORTIE_INLINE void update_look_cost(const DecisionParams& decision, const std::byte* tables,
                                    Uncertainty& uncertainty) {
  const float entropy = static_cast<float>(uncertainty.entropy.whole) +
                        static_cast<float>(uncertainty.entropy.fine) * (1 / kFineUnits);
  const float floors =
      uncertainty.done() ? 1 : max(entropy * decision.floors_per_entropy_unit, 1.0F);
  uncertainty.cost = floors * decision.least_cost;
  uncertainty.unsettled_below =
      truncate(decision.floors.locate(floors).interpolate(decision.unsettled_below.in(tables)));
}

/// How one look has changed the entropy map.
template <SearchMission Mission>
class EntropyChange {
 public:
  using Team = Mission::Team;
  using Int = Mission::Int;

  SORTIE_INLINE explicit EntropyChange(const Mission& mission)
      : mission_(mission), most_uncertain_(mission) {}

  /// Brings the marks of a strip in line with its beliefs.
  SORTIE_INLINE void refresh(const Mission::Strip& strip) {
    const Layout layout = mission_.params.world.layout;
    const Int open_below = mission_.params.decision.open_below;
    const Int live_entropy_bits = only_if(strip.live, Int(cell_flags::kEntropyBits));
    LogOdds* belief = mission_.world.belief(strip.x, strip.y);
    typename MostUncertain<Mission>::Rows rows(most_uncertain_, strip);
    Int whole = 0;
    Int fine = 0;
    for (int y = strip.y; y < strip.y + strip.rows; ++y, belief += layout.pitch) {
      const Int certainty = abs(Team::load(belief));
      const auto entropy = quick_entropy(certainty);
      const auto open = strip.live && certainty < open_below;
      const Int flags_word = Team::load(belief + layout.flags);
      const Int before = flags_word & live_entropy_bits;
      const Int change = only_if(strip.live, cell_flags::entropy_bits(entropy, open) - before);
      Team::store(belief + layout.flags, flags_word + change);
      whole = whole + change;
      open_before_ = open_before_ + (before & cell_flags::kOpen);
      open_after_ = count_if(open_after_, open);
      rows.take(certainty, mission_.own(open, strip, y));
      if (!layout.has_fine_entropy()) continue;
      const Int rest = Team::load(belief + layout.fine_entropy);
      const Int finer = only_if(strip.live, cell_flags::fine_entropy_bits(entropy, open) - rest);
      Team::store(belief + layout.fine_entropy, rest + finer);
      fine = fine + finer;
    }
    whole_ += whole;
    if (layout.has_fine_entropy()) fine_ += fine;
    most_uncertain_.take(strip, rows);
  }

  SORTIE_INLINE void apply() const {
    const Team& team = mission_.team;
    Uncertainty& uncertainty = mission_.state.uncertainty;
    Vehicle& vehicle = mission_.state.vehicle;
    vehicle.most_uncertain = most_uncertain_.cell(team);
    uncertainty.entropy.whole += team.sum(whole_);
    if (mission_.params.world.layout.has_fine_entropy())
      uncertainty.entropy.fine += team.sum(fine_);
    const int still_open = team.sum(open_after_);
    uncertainty.open_cells += still_open - team.sum(open_before_);
    vehicle.open_in_sight = still_open > 0;
    update_look_cost(mission_.params.decision, mission_.item.tables, uncertainty);
  }

 private:
  const Mission& mission_;
  Team::Total whole_{};
  Team::Total fine_{};
  Int open_before_ = 0;
  Int open_after_ = 0;
  MostUncertain<Mission> most_uncertain_;
};

}  // namespace sortie::search
