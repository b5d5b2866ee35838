#pragma once

// Keeps J and the count of open cells up to date by differences, so that a step costs its footprint
// and not the world.

#include <cstdint>

#include "kernels/search/state.hpp"

namespace sortie::search {

/// Sets the cost of a look and the classification goal from J, equations (7) and (8).
SORTIE_INLINE void reprice(const DecisionParams& decision, const std::byte* tables,
                           Uncertainty& uncertainty) {
  const float entropy = static_cast<float>(uncertainty.entropy.whole) +
                        static_cast<float>(uncertainty.entropy.fine) * (1 / kFineUnits);
  const float floors =
      uncertainty.done() ? 1 : greater(entropy * decision.floors_per_entropy_unit, 1.0F);
  uncertainty.cost = floors * decision.least_cost;
  uncertainty.unsettled_below =
      truncate(decision.floors.locate(floors).interpolate(decision.unsettled_below.in(tables)));
}

/// How one look has changed the entropy map.
template <class Mission>
class EntropyChange {
 public:
  using Int = Mission::Int;

  /// Brings the marks of a strip in line with its beliefs.
  SORTIE_INLINE void refresh(const Mission& mission, const Mission::Strip& strip) {
    const Layout layout = mission.params.world.layout;
    const Int open_below = mission.params.decision.open_below;
    const Int live_doubt = only_if(strip.live, Int(mark::kDoubt));
    LogOdds* const beliefs = mission.world.belief(strip.x, strip.y);
    const auto certainty = [&](int row) SORTIE_LAMBDA {
      return magnitude(mission.team.load(beliefs + row * layout.pitch));
    };
    Int whole = 0;
    Int fine = 0;
    strip.for_each_row(
        [&](int row) SORTIE_LAMBDA { return quick_entropy(certainty(row)); },
        [&](int row, Mission::Float entropy) SORTIE_LAMBDA {
          std::int32_t* const marks = beliefs + row * layout.pitch + layout.marks;
          const auto open = strip.live && certainty(row) < open_below;
          const Int marked = mission.team.load(marks);
          const Int before = marked & live_doubt;
          const Int after = mark::doubt(entropy, open) & live_doubt;
          mission.team.store(marks, marked + (after - before));
          whole = whole + ((after >> 1) - (before >> 1));
          open_before_ = open_before_ + (before & mark::kOpen);
          open_after_ = count_if(open_after_, open);
          if (!layout.has_fine_entropy()) return;
          std::int32_t* const rest = beliefs + row * layout.pitch + layout.fine_entropy;
          const Int change = only_if(strip.live, fine_part(entropy) - mission.team.load(rest));
          mission.team.store(rest, mission.team.load(rest) + change);
          fine = fine + change;
        });
    whole_ += whole;
    if (layout.has_fine_entropy()) fine_ += fine;
  }

  SORTIE_INLINE void apply(const Mission& mission) const {
    const auto& team = mission.team;
    Uncertainty& uncertainty = mission.state.uncertainty;
    uncertainty.entropy.whole += team.sum(whole_);
    if (mission.params.world.layout.has_fine_entropy()) uncertainty.entropy.fine += team.sum(fine_);
    const int still_open = team.sum(open_after_);
    uncertainty.open_cells += still_open - team.sum(open_before_);
    mission.state.vehicle.open_in_sight = still_open > 0;
    reprice(mission.params.decision, mission.flight.tables, uncertainty);
  }

 private:
  Mission::Team::Total whole_{};
  Mission::Team::Total fine_{};
  Int open_before_ = 0;
  Int open_after_ = 0;
};

}  // namespace sortie::search
