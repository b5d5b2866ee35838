#pragma once

#include "kernels/missions/search/best_cell.hpp"
#include "kernels/missions/search/state.hpp"

namespace sortie::search {

/// The open cell of highest entropy within one move, as in equation (19). The highest entropy is
/// the lowest |ℓ|, and a tie goes to the lowest cell index.
template <SearchMission Mission>
class MostUncertain {
 public:
  using Int = Mission::Int;

  SORTIE_INLINE explicit MostUncertain(const Mission& mission)
      : origin_(mission.params.vehicle.moves_between_cells
                    ? Place::on(mission.state.vehicle.place.cell())
                    : mission.state.vehicle.place),
        reach_squared_(mission.params.vehicle.reach_squared.at(mission.state.clock.steps)) {}

  /// Takes in one strip, a row at a time. An open cell's |ℓ| leaves three bits for its row.
  class Rows {
   public:
    SORTIE_INLINE Rows(const MostUncertain& all, const Mission::Strip& strip)
        : distances_(all.origin_, strip.column, strip.y), reach_(all.reach_squared_) {}

    SORTIE_INLINE void take(Int certainty, Mission::Mask open) {
      const auto in_reach = distances_.next() <= reach_;
      least_ = select(open && in_reach,
                      min(least_, as_signed((as_unsigned(certainty) << kRowBits) + row_)), least_);
      row_ = row_ + 1U;
    }

   private:
    friend MostUncertain;
    RowDistances<Int> distances_;
    float reach_;
    Mission::Team::Word row_ = as_unsigned(kLowestDraw);  // With the bias that makes it signed.
    Int least_ = kNoScore;
  };

  SORTIE_INLINE void take(const Mission::Strip& strip, const Rows& rows) {
    constexpr int kRow = (1 << kRowBits) - 1;
    lowest_.offer(rows.least_ | kRow,
                  ((rows.least_ & kRow) << 16) + cell_id(strip.column, strip.y));
  }

  [[nodiscard]] SORTIE_INLINE CellId cell(const Mission::Team& team) const {
    return lowest_.of(team).cell;
  }

 private:
  static constexpr int kRowBits = 3;
  Place origin_;
  float reach_squared_;
  Lowest<typename Mission::Team> lowest_;
};

}  // namespace sortie::search
