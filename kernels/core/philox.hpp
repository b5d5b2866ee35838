#pragma once

// Philox4x32-10 (Salmon, Moraes, Dror and Shaw, SC11), over lanes.

#include <array>
#include <cstdint>

#include "kernels/core/scalar_lanes.hpp"

namespace sortie {

inline constexpr int kPhiloxRounds = 10;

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

template <class Word>
SORTIE_INLINE PhiloxBlock<Word> philox(const PhiloxKey& key, PhiloxBlock<Word> block) {
  constexpr std::uint32_t kMultiplierA = 0xD2511F53U;
  constexpr std::uint32_t kMultiplierC = 0xCD9E8D57U;
  SORTIE_UNROLL
  for (int round = 0; round < kPhiloxRounds; ++round) {
    block = {.a = multiply_high(block.c, kMultiplierC) ^ (block.b ^ key.rounds[round][0]),
             .b = block.c * kMultiplierC,
             .c = multiply_high(block.a, kMultiplierA) ^ (block.d ^ key.rounds[round][1]),
             .d = block.a * kMultiplierA};
  }
  return block;
}

}  // namespace sortie
