#include "host/missions/risk/belief.hpp"

#include <gtest/gtest.h>

#include <cmath>

#include "kernels/missions/search/belief/sensor.hpp"
#include "tests/support/paper.hpp"

namespace sortie::testing {
namespace {

paper::Belief belief_at(LogOdds log_odds) {
  return paper::Belief::weighing(std::exp(log_odds / kUnitsPerNat), 1);
}

TEST(Sensor, FollowsEquation2) {
  const Sensor sensor{.inverse_range_squared = 1.0F / 64, .gain = 0.4F, .peak_error = 0.1F};
  for (int step = 0; step < 800; ++step) {
    const double distance = step * 0.01;
    const double beta = paper::accuracy(distance, 8, 0.9);
    const auto look = sensor.look_at(static_cast<float>(distance * distance));
    EXPECT_NEAR(look.evidence / kUnitsPerNat, std::log(beta / (1 - beta)), 1e-6);
    EXPECT_NEAR((look.error_below + 0x1p31) * 0x1p-32, 1 - beta, 1e-7);
  }
}

TEST(Sensor, ResolvesANearlyPerfectLook) {
  const Sensor sensor{.inverse_range_squared = 1, .gain = 0.5F, .peak_error = 0};
  EXPECT_NEAR(sensor.look_at(1e-12F).evidence / kUnitsPerNat, std::log(1e12), 1e-5);
  EXPECT_EQ(sensor.look_at(0.0F).evidence, kSaturation);
  EXPECT_EQ(sensor.look_at(0.0F).outcome(true, kLowestDraw), kSaturation);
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
