#include "kernels/core/draws.hpp"

#include <Random123/philox.h>
#include <gtest/gtest.h>

#include <array>
#include <random>
#include <set>

#include "kernels/core/tile_draws.hpp"
#include "sortie/mission.hpp"

namespace sortie {
namespace {

using Words = std::array<std::uint32_t, 4>;

Words words_of(const PhiloxBlock<std::uint32_t>& block) {
  return {block.a, block.b, block.c, block.d};
}

template <int kRounds>
void expect_as_random123() {
  std::mt19937 random(1);
  const auto word = [&] { return static_cast<std::uint32_t>(random()); };
  for (int trial = 0; trial < 1000; ++trial) {
    const philox4x32_ctr_t counter{{word(), word(), word(), word()}};
    const philox4x32_key_t key{{word(), word()}};
    const philox4x32_ctr_t expected = philox4x32_R(kRounds, counter, key);
    const auto block =
        philox<kRounds, std::uint32_t>(PhiloxKey(std::uint64_t{key[1]} << 32 | key[0]),
                                       {counter[0], counter[1], counter[2], counter[3]});
    ASSERT_EQ(words_of(block), (Words{expected[0], expected[1], expected[2], expected[3]}));
  }
}

TEST(Philox, MatchesRandom123) {
  expect_as_random123<kPhiloxRounds>();
  expect_as_random123<kFewestPhiloxRounds>();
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
    EXPECT_EQ(words_of(Draws(key, first).block_of_later(Purpose::kObjects, later, 7)),
              words_of(Draws(key, first + later).block(Purpose::kObjects, 7, 0U)));
  }
}

TEST(Threshold, IsExactAtItsEnds) {
  constexpr std::int32_t kHighestDraw = INT32_MAX - 1;
  EXPECT_FALSE(kLowestDraw < threshold_for(0));
  EXPECT_TRUE(kHighestDraw < threshold_for(1));
  EXPECT_EQ(threshold_for(0.5), 0);
  EXPECT_EQ(threshold_for(0x1p-31), kLowestDraw + 2);
}

TEST(Chance, IsExactAtItsEnds) {
  EXPECT_FALSE(Chance(0).happens(kLowestDraw));
  EXPECT_TRUE(Chance(1).happens(~kLowestDraw));
  EXPECT_TRUE(Chance(0.5).happens(-1));
  EXPECT_FALSE(Chance(0.5).happens(0));
}

TEST(OwnMissions, StreamsAndTheirOwnStreamsAllDiffer) {
  const PhiloxKey key(1);
  Random root(Draws(key, 0));
  std::set<double> firsts{root.uniform()};
  for (std::uint32_t outer = 0; outer < 30; ++outer) {
    firsts.insert(root.stream(outer).uniform());
    for (std::uint32_t inner = 0; inner < 30; ++inner)
      firsts.insert(root.stream(outer).stream(inner).uniform());
  }
  EXPECT_EQ(firsts.size(), 1 + 30 + 30 * 30);
}

}  // namespace
}  // namespace sortie
