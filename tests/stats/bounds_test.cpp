#include "host/stats/bounds.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <random>

namespace sortie {
namespace {

MeanBounds bounds_of(const Distribution& values, MetricRange range) {
  return bounds_on_mean(values, Estimator().of_metric(values, Scale::kAmount).value(), range, 0.05);
}

Distribution repeated(double value, int count) {
  Distribution values;
  for (int index = 0; index < count; ++index) values.add(value);
  return values;
}

TEST(Bounds, OfAConstantSampleLeaveRoomForTheEndsOfItsRange) {
  // Staking everything, with half of the error, rules out a chance q of the far end once
  // (1 - q)^n is below 0.025.
  const double chance = 1 - std::pow(0.025, 1.0 / 1000);
  const MeanBounds bounds = bounds_of(repeated(30, 1000), {.low = 10, .high = 400});
  EXPECT_EQ(bounds.method, "distribution-free");
  EXPECT_NEAR(bounds.high, 30 + 370 * chance, 1e-7);
  EXPECT_NEAR(bounds.low, 30 - 20 * chance, 1e-7);
}

TEST(Bounds, AreOpenWhereTheRangeIs) {
  const MeanBounds bounds = bounds_of(repeated(0, 1000), {.low = 0});
  EXPECT_EQ(bounds.low, 0);
  EXPECT_EQ(bounds.high, MetricRange::kNoLimit);
}

TEST(Bounds, OfAMetricThatCannotVaryAreExact) {
  const MeanBounds bounds = bounds_of(repeated(7, 1), {.low = 7, .high = 7});
  EXPECT_EQ(bounds.low, 7);
  EXPECT_EQ(bounds.high, 7);
}

TEST(Bounds, CostLittleOverStudentsWhereTheRangeIsTight) {
  std::mt19937 random(1);
  Distribution values;
  for (int index = 0; index < 100'000; ++index)
    values.add(std::uniform_real_distribution()(random));
  const Interval free = distribution_free_bounds(values, 0.5, {.low = 0, .high = 1}, 0.05);
  const MeanBounds student = bounds_of(values, {.low = 0, .high = 1});
  EXPECT_EQ(student.method, "t");
  EXPECT_NEAR(student.high - student.low, 2 * 1.645 / std::sqrt(12 * 100'000), 1e-5);
  EXPECT_GT(free.high - free.low, student.high - student.low);
  EXPECT_LT(free.high - free.low, 2.5 * (student.high - student.low));
}

// At these sizes the plain t bound falls short of the mean in 6 to 8% of the samples.
TEST(Bounds, HoldForSkewedLawsOnBothSidesOfTheRuleForT) {
  constexpr int kTrials = 4000;
  const double most = kTrials * (0.05 + 2 * std::sqrt(0.05 * 0.95 / kTrials));
  std::mt19937 random(1);
  Estimator estimator;
  for (const int n : {100, 200, 400}) {
    int short_of_it = 0;
    int beyond_it = 0;
    for (int trial = 0; trial < kTrials; ++trial) {
      Distribution values;
      for (int index = 0; index < n; ++index) values.add(std::geometric_distribution(0.2)(random));
      const MeanBounds bounds =
          bounds_on_mean(values, estimator.of_metric(values, Scale::kAmount).value(),
                         {.low = 0, .high = 200}, 0.05);
      short_of_it += static_cast<int>(bounds.high < 4);
      beyond_it += static_cast<int>(bounds.low > 4);
    }
    EXPECT_LE(short_of_it, most) << n;
    EXPECT_LE(beyond_it, most) << n;
  }
}

}  // namespace
}  // namespace sortie
