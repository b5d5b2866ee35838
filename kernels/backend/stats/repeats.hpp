#pragma once

// Many metrics are counts or flags, with few distinct values. Adding each value once, with its
// count, spares a histogram most of its work.

#include <array>
#include <cstdint>

#include "kernels/core/portability.hpp"

namespace sortie {

/// Passes values on to `add(value, count)`, with most repeats of a value in one call.
class Repeats {
 public:
  template <class Add>
  SORTIE_INLINE void take(double value, const Add& add) {
    constexpr std::uint32_t kGoldenRatio = 0x9E3779B1;
    const auto bits = same_bits<std::uint64_t>(value);
    Recent& recent =
        recents_[static_cast<std::uint32_t>(bits >> 32) * kGoldenRatio >> (32 - kHashBits)];
    if (recent.bits != bits) {
      if (recent.count > 0) add(same_bits<double>(recent.bits), recent.count);
      recent = {.bits = bits, .count = 0};
    }
    ++recent.count;
  }

  /// Passes on all that it still holds.
  template <class Add>
  SORTIE_INLINE void finish(const Add& add) const {
    SORTIE_ROLLED
    for (const Recent& recent : recents_) {
      if (recent.count > 0) add(same_bits<double>(recent.bits), recent.count);
    }
  }

 private:
  static constexpr int kHashBits = 5;

  struct Recent {
    std::uint64_t bits;
    std::uint32_t count;
  };

  std::array<Recent, 1 << kHashBits> recents_{};
};

/// For the values `value_at(0)` up to `value_at(size - 1)`.
template <class ValueAt, class Add>
SORTIE_INLINE void merge_repeats(std::uint32_t size, const ValueAt& value_at, const Add& add) {
  Repeats repeats;
  SORTIE_ROLLED
  for (std::uint32_t index = 0; index < size; ++index) repeats.take(value_at(index), add);
  repeats.finish(add);
}

}  // namespace sortie
