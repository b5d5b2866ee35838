#pragma once

// Many metrics are counts or flags, with few distinct values. Adding each value once, with its
// count, spares a histogram most of its work.

#include <array>
#include <cstdint>

#include "kernels/core/portability.hpp"

namespace sortie {

/// Passes `value_at(0)` up to `value_at(size - 1)` on to `add(value, count)`, with most repeats of
/// a value in one call.
template <class ValueAt, class Add>
SORTIE_INLINE void merge_repeats(std::uint32_t size, const ValueAt& value_at, const Add& add) {
  constexpr int kHashBits = 5;
  constexpr std::uint32_t kGoldenRatio = 0x9E3779B1;
  struct Recent {
    std::uint64_t bits;
    std::uint32_t count;
  };
  std::array<Recent, 1 << kHashBits> recents{};
  SORTIE_ROLLED
  for (std::uint32_t index = 0; index < size; ++index) {
    const auto bits = same_bits<std::uint64_t>(value_at(index));
    Recent& recent =
        recents[static_cast<std::uint32_t>(bits >> 32) * kGoldenRatio >> (32 - kHashBits)];
    if (recent.bits != bits) {
      if (recent.count > 0) add(same_bits<double>(recent.bits), recent.count);
      recent = {.bits = bits, .count = 0};
    }
    ++recent.count;
  }
  SORTIE_ROLLED
  for (const Recent& recent : recents) {
    if (recent.count > 0) add(same_bits<double>(recent.bits), recent.count);
  }
}

}  // namespace sortie
