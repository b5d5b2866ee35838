#pragma once

// Philox4x32 (Salmon, Moraes, Dror and Shaw, SC11), over lanes.

#include <array>
#include <cstdint>

#include "kernels/core/scalar_lanes.hpp"

namespace sortie {

inline constexpr int kPhiloxRounds = 10;
/// The fewest with which it passes BigCrush, by the same paper. A search's many draws use these.
inline constexpr int kFewestPhiloxRounds = 7;

/// The seed, expanded into the keys of all rounds.
struct PhiloxKey {
  std::array<std::array<std::uint32_t, 2>, kPhiloxRounds> rounds{};

  constexpr explicit PhiloxKey(std::uint64_t seed = 0) {
    auto low = static_cast<std::uint32_t>(seed);
    auto high = static_cast<std::uint32_t>(seed >> 32);
    for (auto& round : rounds) {
      round = {low, high};
      low += 0x9E3779B9U;
      high += 0xBB67AE85U;
    }
  }
};

template <class Word>
struct PhiloxBlock {
  Word a, b, c, d;
};

template <int kRounds = kPhiloxRounds, class Word>
SORTIE_INLINE PhiloxBlock<Word> philox(const PhiloxKey& key, PhiloxBlock<Word> counter) {
  constexpr std::uint32_t kMultiplierA = 0xD2511F53U;
  constexpr std::uint32_t kMultiplierC = 0xCD9E8D57U;
  PhiloxBlock<decltype(widened(counter.a))> block{widened(counter.a), widened(counter.b),
                                                  widened(counter.c), widened(counter.d)};
  SORTIE_UNROLL
  for (int round = 0; round < kRounds; ++round) {
    const auto of_a = full_product(block.a, kMultiplierA);
    const auto of_c = full_product(block.c, kMultiplierC);
    block = {.a = high_half(of_c) ^ (block.b ^ key.rounds[round][0]),
             .b = low_half(of_c),
             .c = high_half(of_a) ^ (block.d ^ key.rounds[round][1]),
             .d = low_half(of_a)};
  }
  return {narrowed(block.a), narrowed(block.b), narrowed(block.c), narrowed(block.d)};
}

}  // namespace sortie
