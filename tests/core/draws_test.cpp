#include "kernels/core/draws.hpp"

#include <Random123/philox.h>
#include <gtest/gtest.h>

#include <array>
#include <boost/math/distributions/chi_squared.hpp>
#include <random>
#include <set>

namespace sortie {
namespace {

using Words = std::array<std::uint32_t, 4>;

Words words_of(const PhiloxBlock<std::uint32_t>& block) {
  return {block.a, block.b, block.c, block.d};
}

TEST(Philox, MatchesRandom123) {
  std::mt19937 random(1);
  const auto word = [&] { return static_cast<std::uint32_t>(random()); };
  for (int trial = 0; trial < 1000; ++trial) {
    const philox4x32_ctr_t counter{{word(), word(), word(), word()}};
    const philox4x32_key_t key{{word(), word()}};
    const philox4x32_ctr_t expected = philox4x32(counter, key);
    const auto block = philox<std::uint32_t>(PhiloxKey(std::uint64_t{key[1]} << 32 | key[0]),
                                             {counter[0], counter[1], counter[2], counter[3]});
    ASSERT_EQ(words_of(block), (Words{expected[0], expected[1], expected[2], expected[3]}));
  }
}

TEST(Draws, EveryPartOfTheCounterMatters) {
  std::set<Words> seen;
  constexpr std::array<std::int64_t, 4> kNumbers{0, 1, std::int64_t{1} << 32,
                                                 std::int64_t{1} << 39};
  for (const std::int64_t seed : kNumbers) {
    const PhiloxKey key(seed);
    for (const std::int64_t mission : kNumbers) {
      for (const std::int64_t step : kNumbers) {
        for (const Purpose purpose : {Purpose::kStart, Purpose::kObjects}) {
          seen.insert(words_of(Draws(key, mission).block(purpose, step, 0U)));
          seen.insert(words_of(Draws(key, mission).block(purpose, step, 1U)));
        }
      }
    }
  }
  EXPECT_EQ(seen.size(), 4 * 4 * 4 * 2 * 2);
}

TEST(Draws, LaterMissionsCarryPastThirtyTwoBits) {
  const PhiloxKey key(1);
  const std::uint64_t first = (std::uint64_t{3} << 32) - 5;
  for (int later = 0; later < 10; ++later) {
    EXPECT_EQ(words_of(Draws(key, first).block_of_later(Purpose::kObjects, 7, later)),
              words_of(Draws(key, first + later).block(Purpose::kObjects, 7, 0U)));
  }
}

TEST(EightDraws, AnyDrawIsIndependentOfAnothersTopAndOfItsOwnBottom) {
  constexpr int kBlocks = 20'000;
  constexpr int kCells = 256;
  const double limit = quantile(boost::math::chi_squared(kCells - 1), 1 - 1e-3 / 64);
  const PhiloxKey key(1);
  for (int pair = 0; pair < 64; ++pair) {
    const int first = pair / 8;
    const int second = pair % 8;
    std::array<int, kCells> counts{};
    for (std::uint32_t place = 0; place < kBlocks; ++place) {
      const auto draws = eight_draws(Draws(key, pair).block(Purpose::kSearchLook, 0, place));
      const std::uint32_t other = as_unsigned(draws[second]) >> (first == second ? 12 : 28);
      ++counts.at((as_unsigned(draws[first]) >> 28) * 16 + other % 16);
    }
    constexpr double kExpected = double{kBlocks} / kCells;
    double chi_squared = 0;
    for (const int count : counts)
      chi_squared += (count - kExpected) * (count - kExpected) / kExpected;
    EXPECT_LT(chi_squared, limit) << first << " and " << second;
  }
}

TEST(Chance, IsExactAtItsEnds) {
  EXPECT_FALSE(Chance(0).happens(kLowestDraw));
  EXPECT_TRUE(Chance(1).happens(~kLowestDraw));
  EXPECT_TRUE(Chance(0.5).happens(-1));
  EXPECT_FALSE(Chance(0.5).happens(0));
}

}  // namespace
}  // namespace sortie
