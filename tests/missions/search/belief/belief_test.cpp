#include "host/missions/risk/belief.hpp"

#include <gtest/gtest.h>

#include <cmath>

#include "host/missions/search/belief_units.hpp"
#include "kernels/missions/search/belief/sensor_table.hpp"
#include "tests/support/paper.hpp"

namespace sortie::testing {
namespace {

paper::Belief belief_at(LogOdds log_odds) {
  return paper::Belief::weighing(std::exp(log_odds / kUnitsPerNat), 1);
}

TEST(DistanceBins, RoundADistanceLittleAndKeepWholeSquares) {
  const DistanceBins bins{.offset = 1.0F / 64, .count = INT32_MAX};
  for (int step = 0; step < 100'000; ++step) {
    const float distance = to_float(step) / 1000;
    ASSERT_NEAR(std::sqrt(bins.squared_at(bins.of(distance * distance))), distance,
                std::max(0.002 * distance, 0.006));
  }
  for (int whole = 0; whole < 512; ++whole)
    ASSERT_EQ(bins.squared_at(bins.of(to_float(whole))), whole);
}

TEST(CoarseBelief, HasTheEntropyOfEquation5) {
  const search::BeliefUnits units(/*is_coarse=*/true);
  for (int belief = 0; belief <= INT16_MAX; ++belief) {
    const double exact = entropy_at(belief / kCoarseUnitsPerNat) * kEntropyUnitsPerNat;
    ASSERT_NEAR(static_cast<double>(units.entropy_of(belief).whole), exact, 0.0025 * exact + 2)
        << belief;
  }
}

TEST(Belief, ALookIsEquation3) {
  for (const double p : {0.01, 0.2, 0.5, 0.9}) {
    for (const double beta : {0.51, 0.8, 0.999}) {
      const auto after = [&](bool yes) {
        return belief_at(after_look(to_log_odds(p), yes ? to_log_odds(beta) : -to_log_odds(beta)))
            .yes;
      };
      EXPECT_NEAR(after(true), beta * p / (2 * beta * p - beta - p + 1), 1e-6);
      EXPECT_NEAR(after(false), (1 - beta) * p / (-2 * beta * p + beta + p), 1e-6);
    }
  }
}

TEST(Belief, SaturatesAndCanStillBeContradicted) {
  EXPECT_EQ(to_log_odds(0), -kSaturation);
  EXPECT_EQ(after_look(to_log_odds(1), kSaturation), kSaturation);
  EXPECT_EQ(after_look(kSaturation, -kSaturation), 0);
}

TEST(Belief, EntropyIsEquation5) {
  for (LogOdds certainty = 0; certainty <= kSaturation; certainty += 9973) {
    const paper::Belief belief = belief_at(certainty);
    ASSERT_NEAR(entropy_at(certainty / kUnitsPerNat) / belief.entropy(), 1, 1e-12);
    ASSERT_NEAR(error_and_entropy(certainty).entropy / belief.entropy(), 1, 5e-7);
    ASSERT_NEAR(error_and_entropy(certainty).error / belief.doubt(), 1, 5e-7);
    ASSERT_NEAR(quick_entropy(certainty) / kEntropyUnitsPerNat / belief.entropy(), 1, 2e-5);
  }
}

TEST(Belief, CertaintyForInvertsTheEntropy) {
  for (const double entropy : {0.69, 0.3, 1e-6, 1e-24}) {
    EXPECT_LE(belief_at(certainty_for(entropy)).entropy(), entropy);
    EXPECT_GT(belief_at(certainty_for(entropy) - 1).entropy(), entropy);
  }
  EXPECT_EQ(certainty_for(0.7), 0);
}

}  // namespace
}  // namespace sortie::testing
