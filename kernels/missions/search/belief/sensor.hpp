#pragma once

#include "kernels/core/draws.hpp"
#include "kernels/missions/search/belief/log_odds.hpp"

namespace sortie {

/// What one look is worth, and how likely it is to mislead.
template <class Int>
struct Look {
  Int evidence;     // ln(β / (1 - β)); above zero for every cell in range.
  Int error_below;  // The look is wrong when its draw is below this.

  /// The log-likelihood ratio of what it says.
  template <class Mask>
  [[nodiscard]] SORTIE_INLINE Int outcome(Mask truth, Int draw) const {
    return select(truth != (draw < error_below), evidence, -evidence);
  }
};

/// Equation (2): at d < r a look is right with probability β = 1/2 + M·(1 - d²/r²)².
struct Sensor {
  float inverse_range_squared = 0;
  float gain = 0;        // M.
  float peak_error = 0;  // 1/2 - M.

  /// For a cell in range. It works on 1 - β, which keeps its accuracy where β is nearly 1.
  template <class Float>
  [[nodiscard]] SORTIE_INLINE auto look_at(Float distance_squared) const {
    using Int = decltype(truncate(distance_squared));
    const Float s = min(distance_squared * inverse_range_squared, Float(1.0F));
    const Float error =
        min(multiply_add(s * (2.0F - s), Float(gain), Float(peak_error)), Float(0.5F));
    return Look<Int>{.evidence = max(log_odds_against(error), Int(kLeastEvidence)),
                     .error_below = (truncate(error * 0x1p31F) - (1 << 30)) << 1};
  }
};

}  // namespace sortie
