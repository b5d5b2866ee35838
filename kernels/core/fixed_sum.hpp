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

  [[nodiscard]] SORTIE_INLINE float value() const {
    return multiply_add(static_cast<float>(fine), 1 / kFineUnits, static_cast<float>(whole));
  }
  SORTIE_INLINE void operator+=(FixedSum more) {
    whole += more.whole;
    fine += more.fine;
  }
};

}  // namespace sortie
