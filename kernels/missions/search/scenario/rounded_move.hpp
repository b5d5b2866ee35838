#pragma once

// A policy picks cells, but a vehicle's move is seldom a whole number of them. Rounding it the same
// way in every step would make the results jump wherever the speed crosses a whole number.

#include <cstdint>

#include "kernels/core/scalar_lanes.hpp"

namespace sortie::search {

/// A number in [0, 1) for each step. They are the multiples of the golden ratio, so any run of
/// steps spreads evenly over that interval.
SORTIE_INLINE float dither(std::int64_t step) {
  constexpr std::uint32_t kGoldenRatio = 0x9E3779B9;
  return static_cast<float>((static_cast<std::uint32_t>(step) * kGoldenRatio) >> 8) * 0x1p-24F;
}

/// A move that ends this near to its target counts as having reached it. It is about half a cell,
/// or half a move if that is less, and varies so that no speed always just misses it.
SORTIE_INLINE float arrival_margin(std::int64_t step, float move) {
  return (0.25F + dither(step) / 2) * min(move, 1.0F);
}

/// Something worked out for a move rounded down to whole cells, and for one rounded up.
template <class T>
struct ByRoundedMove {
  T down{}, up{};
  float up_share = 0;  // Of the steps: the move's fraction of a cell.

  [[nodiscard]] SORTIE_INLINE bool rounds_up(std::int64_t step) const {
    return dither(step) < up_share;
  }
  [[nodiscard]] SORTIE_INLINE T at(std::int64_t step) const { return rounds_up(step) ? up : down; }
};

}  // namespace sortie::search
