#pragma once

// Sums of floats that are the same in any order: each term is cut into two integers.

#include <cstdint>

#include "kernels/core/scalar_lanes.hpp"

namespace sortie {

inline constexpr float kFineUnits = 0x1p24F;  // In one whole unit.

/// What truncating `value` to a whole number drops, in fine units.
template <class Float>
SORTIE_INLINE auto fine_part(Float value) {
  return truncate((value - to_float(truncate(value))) * kFineUnits);
}

struct FixedSum {
  std::int64_t whole = 0;
  std::int64_t fine = 0;

  [[nodiscard]] SORTIE_INLINE double value() const {
    return static_cast<double>(whole) + static_cast<double>(fine) * (1.0 / kFineUnits);
  }
};

/// Adds up terms in [0, 2^31) across a team.
template <class Team>
class FixedTotal {
 public:
  SORTIE_INLINE void add(Team::Float term) {
    whole_ += truncate(term);
    fine_ += fine_part(term);
  }

  [[nodiscard]] SORTIE_INLINE double sum(const Team& team) const {
    return FixedSum{.whole = team.sum(whole_), .fine = team.sum(fine_)}.value();
  }

 private:
  Team::Total whole_{};
  Team::Total fine_{};
};

}  // namespace sortie
