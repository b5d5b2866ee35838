#include "host/stats/estimate.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <random>
#include <vector>

#include "host/stats/bytes.hpp"

namespace sortie {
namespace {

Distribution distribution_of(const std::vector<double>& values) {
  Distribution distribution;
  for (const double value : values) distribution.add(value);
  return distribution;
}

Estimate estimate_of(const std::vector<double>& values, Scale scale = Scale::kAmount) {
  static Estimator estimator;
  return estimator.of_metric(distribution_of(values), scale).value();
}

template <class Law>
std::vector<double> sample_of(Law law, std::size_t n, std::mt19937& random) {
  std::vector<double> values(n);
  std::ranges::generate(values, [&] { return static_cast<double>(law(random)); });
  return values;
}

bool covers(const Estimate& estimate, double truth) {
  return estimate.ci95.value().low <= truth && truth <= estimate.ci95.value().high;
}

// Newcombe (1998), table II: 56/70 less 48/80, from their Wilson intervals.
TEST(UnpairedDifference, MatchesThePublishedExample) {
  const auto [low, high] = unpaired_difference(0.8, {0.6918, 0.8770}, 0.6, {0.4905, 0.7004});
  EXPECT_NEAR(low, 0.0524, 2e-4);
  EXPECT_NEAR(high, 0.3339, 2e-4);
}

TEST(Distribution, MergesToTheSameBitsInAnyOrder) {
  std::mt19937 random(1);
  std::vector<double> values = sample_of(std::lognormal_distribution(0.0, 20.0), 10'000, random);
  const Distribution whole = distribution_of(values);
  std::ranges::shuffle(values, random);
  Distribution merged = distribution_of({values.begin() + 777, values.end()});
  merged.merge(distribution_of({values.begin(), values.begin() + 777}));
  EXPECT_EQ(merged, whole);
}

TEST(Tally, ReadsBackFromItsBytes) {
  std::mt19937 random(1);
  std::vector<double> values = sample_of(std::cauchy_distribution(0.0, 1e-9), 3000, random);
  std::fill_n(values.begin(), 100, 7);
  values.back() = kAbsent;
  Tally tally(3, 1);
  tally.add_metrics(kMostMissions - 1000, values);
  tally.add_curves(std::vector(1000, fraction_sample(0.9)));
  ByteWriter writer;
  writer.tally(tally);
  const std::string bytes = writer.take();
  EXPECT_EQ(ByteReader(bytes).tally(), tally);
  EXPECT_THROW(ByteReader(std::string_view(bytes).substr(0, bytes.size() - 1)).tally(),
               std::out_of_range);
}

TEST(Estimate, KeepsItsRelativeAccuracyAtAnyScale) {
  for (const double unit : {1e-18, 1.0, 1e9}) {
    const Estimate estimate = estimate_of({1 * unit, 2 * unit, 6 * unit});
    EXPECT_NEAR(estimate.mean / unit, 3, 1e-15);
    EXPECT_NEAR(estimate.sd.value() / unit, std::sqrt(7.0), 1e-15);
    EXPECT_NEAR(estimate.ci95.value().high / unit, 3 + 4.302652730 * std::sqrt(7.0 / 3), 1e-8);
  }
  EXPECT_DOUBLE_EQ(estimate_of({1e9 - 1, 1e9, 1e9 + 1}).sd.value(), 1);
  EXPECT_EQ(estimate_of({0.1, 0.1, 0.1}).sd, 0);
}

TEST(Estimate, ReportsBiasAndRmseOfSignedErrors) {
  const Estimate estimate = estimate_of({-3, -1.5, -1.5001, 2}, Scale::kSigned);
  EXPECT_DOUBLE_EQ(estimate.mean, -4.0001 / 4);
  EXPECT_DOUBLE_EQ(estimate.root_mean_square, std::sqrt((9 + 2.25 + 1.5001 * 1.5001 + 4) / 4));
  EXPECT_EQ(estimate.least, -3);
  EXPECT_LT(estimate.ci95.value().low, -3);
}

TEST(Estimate, AnAbsentValueLowersN) {
  const Estimate estimate = estimate_of({1, 2, kAbsent, 3, 4});
  EXPECT_EQ(estimate.n, 4);
  EXPECT_EQ(estimate.mean, 2.5);
  EXPECT_FALSE(Estimator().of_metric(distribution_of({kAbsent}), Scale::kAmount));
}

TEST(Estimate, OneMissionGivesNoInterval) {
  const Estimate estimate = estimate_of({5});
  EXPECT_FALSE(estimate.sd || estimate.ci95 || estimate.reliable || estimate.quantiles[1].low);
}

TEST(Estimate, ACountThatWasAlwaysZeroBoundsTheChanceOfAny) {
  const Estimate estimate = estimate_of(std::vector(1000, 0.0));
  EXPECT_EQ(estimate.ci_method, "chance-of-any");
  EXPECT_NEAR(estimate.ci95.value().high, 1 - std::pow(0.025, 1e-3), 1e-12);
}

TEST(Intervals, MatchKnownValues) {
  EXPECT_NEAR(clopper_pearson(5, 20).low, 0.0866, 5e-5);
  EXPECT_NEAR(clopper_pearson(5, 20).high, 0.4910, 5e-5);
  EXPECT_EQ(quantile_ranks(0.5, 100).low, 40);
  EXPECT_EQ(quantile_ranks(0.5, 100).high, 61);
}

TEST(Intervals, HolmStepsDown) {
  EXPECT_EQ(holm_adjusted({0.25, 0.0625, 0.5, 0.078125}), (std::vector{0.5, 0.25, 0.5, 0.25}));
  EXPECT_EQ(holm_adjusted({0.75, 0.625}), (std::vector{1.0, 1.0}));
  EXPECT_NEAR(t_p_value(2.228139, 11), 0.05, 1e-7);
}

TEST(Intervals, HoldUpToTheMostMissions) {
  const double se = std::sqrt(0.2 * 0.8 / 1e12);
  EXPECT_NEAR(clopper_pearson(kMostMissions / 5, kMostMissions).high, 0.2 + 1.96 * se, 0.01 * se);
  EXPECT_NEAR(static_cast<double>(quantile_ranks(0.2, kMostMissions).low) / 1e12, 0.2 - 1.96 * se,
              0.01 * se);
  EXPECT_NEAR(t_multiplier(kMostMissions), 1.959964, 1e-6);
}

TEST(Intervals, CoverWhatTheyClaim) {
  constexpr int kTrials = 4000;
  const double tolerance = 4 * std::sqrt(0.95 * 0.05 / kTrials);
  std::mt19937 random(1);
  double means = 0;
  double shares = 0;
  double medians = 0;
  for (int trial = 0; trial < kTrials; ++trial) {
    const Estimate amount = estimate_of(sample_of(std::exponential_distribution(1.0), 400, random));
    means += covers(amount, 1) ? 1 : 0;
    medians +=
        amount.quantiles[1].low <= std::log(2) && amount.quantiles[1].high >= std::log(2) ? 1 : 0;
    shares += covers(estimate_of(sample_of(std::bernoulli_distribution(0.02), 200, random),
                                 Scale::kYesNo),
                     0.02)
                  ? 1
                  : 0;
  }
  EXPECT_NEAR(means / kTrials, 0.95, tolerance);
  EXPECT_GT(medians / kTrials, 0.95 - tolerance);
  EXPECT_GT(shares / kTrials, 0.95 - tolerance);
}

TEST(Estimate, IsNotReliableWhereAFewMissionsCarryIt) {
  std::mt19937 random(1);
  EXPECT_TRUE(estimate_of(sample_of(std::poisson_distribution(0.02), 10'000, random)).reliable);
  EXPECT_FALSE(estimate_of(sample_of(std::poisson_distribution(0.001), 10'000, random)).reliable);
  EXPECT_FALSE(
      estimate_of(sample_of(std::lognormal_distribution(-40.0, 5.0), 10'000, random)).reliable);
}

TEST(Estimate, IsNotReliableWithoutSpread) {
  EXPECT_FALSE(estimate_of(std::vector(1000, 0.001)).reliable);
}

TEST(Estimate, IsNotReliableWhereItsFewMissionsCancel) {
  std::vector<double> values(1000);
  values[0] = 1;
  values[1] = -1;
  EXPECT_FALSE(estimate_of(values, Scale::kSigned).reliable);
}

TEST(Estimate, CensoredQuantilesEncloseThoseOfTheWholeValues) {
  // The lowest tenth was cut short, and would have been the highest.
  std::vector<double> values(500);
  std::ranges::iota(values, 1);
  const auto quantiles = [&](Censored censored) {
    return Estimator().of_metric(distribution_of(values), Scale::kAmount, censored)->quantiles;
  };
  EXPECT_TRUE(quantiles({.below_cap = 50})[1].censored);
  EXPECT_FALSE(quantiles({.below_cap = 50})[1].high);
  EXPECT_FALSE(quantiles({.below_cap = 3})[1].censored);
  EXPECT_EQ(quantiles({.below_cap = 3})[1].high, quantiles({})[1].high.value() + 3);
  EXPECT_EQ(quantiles({.at_cap = 50})[1].high, quantiles({})[1].high);
  EXPECT_TRUE(quantiles({.at_cap = 50})[2].censored);
}

TEST(Intervals, PoissonTailsMatchKnownValues) {
  EXPECT_NEAR(poisson_p_value(0, 3), 2 * std::exp(-3), 1e-12);
  EXPECT_NEAR(poisson_p_value(2, 0.01), 2 * (1 - 1.01 * std::exp(-0.01)), 1e-12);
  EXPECT_EQ(poisson_p_value(0, 1e-300), 1);
  EXPECT_EQ(poisson_p_value(1e6, 1e-300), 0);
  for (const double mean : {1e7, 1e14})
    EXPECT_NEAR(poisson_p_value(std::round(mean + 1.96 * std::sqrt(mean)), mean), 0.05, 1e-3);
}

TEST(Estimate, QuantilesAreWithinABinOfTheOrderStatistics) {
  std::mt19937 random(1);
  std::vector<double> values = sample_of(std::lognormal_distribution(0.0, 0.5), 10'000, random);
  const Estimate estimate = estimate_of(values);
  std::ranges::sort(values);
  for (const Quantile& quantile : estimate.quantiles) {
    EXPECT_NEAR(quantile.value / values.at(std::llround(quantile.level * 10'000) - 1), 1,
                1.0 / 256);
  }
}

TEST(Curves, SumsSurviveOverflowingTheirLowWords) {
  std::vector<CurveSample> samples(1000, fraction_sample(1.0));
  std::fill_n(samples.begin(), 500, fraction_sample(0.5));
  Tally tally(1, 1);
  tally.add_metrics(0, std::vector(1000, 0.0));
  tally.add_curves(samples);
  ASSERT_GT(tally.curves[0].square_overflows, 0);
  const MeanEstimate estimate = Estimator().of_curve_point(tally.curves[0], 1000, Scale::kFraction);
  EXPECT_EQ(estimate.mean, 0.75);
  EXPECT_DOUBLE_EQ(estimate.sd.value(), 0.25 * std::sqrt(1000.0 / 999));
}

}  // namespace
}  // namespace sortie
