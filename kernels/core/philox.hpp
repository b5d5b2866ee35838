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

/// Several blocks at once. A round waits for the last, so a CPU has time for two.
template <class Word, std::size_t kCount>
SORTIE_INLINE auto philox(const PhiloxKey& key,
                          const std::array<PhiloxBlock<Word>, kCount>& counters) {
  constexpr std::uint32_t kMultiplierA = 0xD2511F53U;
  constexpr std::uint32_t kMultiplierC = 0xCD9E8D57U;
  using Wide = PhiloxBlock<decltype(widened(counters[0].a))>;
  auto blocks = generated<kCount>([&](std::size_t index) SORTIE_LAMBDA {
    const auto& [a, b, c, d] = counters[index];
    return Wide{widened(a), widened(b), widened(c), widened(d)};
  });
  SORTIE_UNROLL
  for (int round = 0; round < kPhiloxRounds; ++round) {
    blocks = generated<kCount>([&](std::size_t index) SORTIE_LAMBDA {
      const auto& [a, b, c, d] = blocks[index];
      const auto of_a = full_product(a, kMultiplierA);
      const auto of_c = full_product(c, kMultiplierC);
      return Wide{.a = high_half(of_c) ^ (b ^ key.rounds[round][0]),
                  .b = low_half(of_c),
                  .c = high_half(of_a) ^ (d ^ key.rounds[round][1]),
                  .d = low_half(of_a)};
    });
  }
  return generated<kCount>([&](std::size_t index) SORTIE_LAMBDA {
    const auto& [a, b, c, d] = blocks[index];
    return PhiloxBlock<Word>{narrowed(a), narrowed(b), narrowed(c), narrowed(d)};
  });
}

template <class Word>
SORTIE_INLINE PhiloxBlock<Word> philox(const PhiloxKey& key, PhiloxBlock<Word> counter) {
  return philox(key, std::array<PhiloxBlock<Word>, 1>{counter})[0];
}

}  // namespace sortie
