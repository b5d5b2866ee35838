// What a campaign concludes: when to stop, how cases differ, and whether requirements are met.

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "tests/support/flying.hpp"

namespace sortie::testing {
namespace {

TEST(Stop, EndsEachCaseAtTheFirstDoublingThatIsPreciseEnough) {
  // With errors at 0.2 and 0.1, a half-width of 0.01 needs 1.96² p (1 - p) / 0.01² = 6,147 and
  // 3,457.
  const Flown flown =
      fly(study_from(R"({"mission": "cell", "missions": 1000000, "scenario": {"cost": 0.08},
      "sweep": {"accuracy": [0.8, 0.9]}, "stop": {"metric": "error", "absolute_half_width": 0.01}})"));
  EXPECT_EQ(flown.summary["cases"][0]["missions"], 8000);
  EXPECT_EQ(flown.summary["cases"][1]["missions"], 4000);
  EXPECT_EQ(flown.summary["cases"][1]["stop_reason"], "precision");
  EXPECT_EQ(flown.column("error", 1).size(), 4000);
  EXPECT_EQ(flown.comparison("error")["n"], 4000);
}

TEST(Stop, IsNotTestedAtTheCap) {
  const Flown flown = fly(study_from(
      R"({"mission": "cell", "missions": 7999, "stop": {"metric": "error", "absolute_half_width": 0.01}})"));
  EXPECT_EQ(flown.summary["cases"][0]["stop_reason"], "missions");
}

TEST(Stop, WaitsForItsEvents) {
  const Flown flown = fly(study_from(R"({"mission": "cell", "missions": 100000,
      "stop": {"metric": "error", "absolute_half_width": 1, "min_events": 600}})"));
  EXPECT_EQ(flown.summary["cases"][0]["missions"], 4000);
}

TEST(Stop, RunsToTheCapOnAMetricThatIsAlwaysZero) {
  for (const char* metric : {"error", "looks"}) {
    const Flown flown = fly(study_from(
        fmt::format(R"({{"mission": "cell", "missions": 16000, "scenario": {{"prior": 0}},
        "stop": {{"metric": "{}", "relative_half_width": 1000}}}})",
                    metric)));
    EXPECT_EQ(flown.summary["cases"][0]["stop_reason"], "missions");
    EXPECT_GT(flown.figures(metric)["ci95"][1], 0);
  }
}

TEST(Comparison, OfACaseWithItselfIsExactlyZero) {
  const Flown flown = fly(study_from(
      R"({"mission": "search", "missions": 40, "variants": {"a": {}, "b": {"decision.gamma": 0.05}}})"));
  ASSERT_EQ(flown.summary["comparisons"].size(), flown.kind->metrics.size());
  for (const Json& comparison : flown.summary["comparisons"]) {
    EXPECT_EQ(comparison["difference"], 0);
    EXPECT_EQ(comparison["se"], 0);
    EXPECT_EQ(comparison["significant"], false);
  }
}

TEST(Comparison, IsOfTheMissionsThatBothCasesFlew) {
  // More cases than a group holds, which stop before their baseline, with it and after it.
  const Flown flown =
      fly(study_from(R"({"mission": "cell", "missions": 20000, "scenario": {"rule": "optimal"},
      "sweep": {"accuracy": [0.8, 0.6, 0.7, 0.9, 0.95], "cost": [0.02, 0.01, 0.05, 0.1]},
      "stop": {"metric": "risk", "absolute_half_width": 0.01, "min_missions": 50}})"));
  const std::vector<double> baseline = flown.column("risk");
  for (std::size_t index = 1; index < 20; ++index) {
    std::vector<double> gaps = flown.column("risk", index);
    gaps.resize(std::min(gaps.size(), baseline.size()));
    std::ranges::transform(gaps, baseline, gaps.begin(), std::minus());
    const auto n = static_cast<double>(gaps.size());
    const double mean = std::reduce(gaps.begin(), gaps.end()) / n;
    const double squares = std::inner_product(gaps.begin(), gaps.end(), gaps.begin(), 0.0);
    const Json& comparison = flown.comparison("risk", index);
    EXPECT_EQ(comparison["n"], gaps.size());
    EXPECT_NEAR(comparison["difference"], mean, 1e-12);
    EXPECT_NEAR(comparison["se"], std::sqrt((squares / n - mean * mean) / (n - 1)), 1e-9);
    EXPECT_GE(comparison["p_holm"], comparison["p_value"]);
  }
}

TEST(Requirement, IsJudgedByItsOneSidedBound) {
  const Flown flown = fly(study_from(R"({"mission": "cell", "missions": 10000, "require": [
      {"metric": "error", "at_most": 0.22}, {"metric": "error", "at_most": 0.18}, {"metric": "error", "at_most": 0.2, "confidence": 0.999},
      {"metric": "risk", "at_least": 0.2}, {"metric": "risk", "at_least": 0.3}, {"metric": "completed", "at_least": 0.99}]})"));
  const Json& judged = flown.summary["cases"][0]["requirements"];
  std::vector<std::string> verdicts;
  for (const Json& each : judged) verdicts.push_back(each["verdict"]);
  EXPECT_THAT(verdicts,
              ::testing::ElementsAre("met", "not met", "undecided", "met", "not met", "met"));
  EXPECT_NEAR(judged[3]["bound"], flown.mean("risk") - 1.645 * flown.se("risk"), 1e-5);
  EXPECT_NEAR(judged[5]["bound"], std::pow(0.05, 1e-4), 1e-11);
}

TEST(Requirement, IsNotMetByCensoredEffort) {
  const Flown flown =
      fly(study_from(R"({"mission": "cell", "scenario": {"rule": "optimal", "max_looks": 2},
      "require": [{"metric": "looks", "at_most": 2.5}]})"));
  EXPECT_EQ(flown.summary["cases"][0]["requirements"][0]["verdict"], "undecided");
}

TEST(WorstMissions, AreTheExtremesOfTheRecords) {
  const Flown flown = fly(study_of("search", "{}", 300));
  const Json& worst = flown.summary["cases"][0]["worst"];
  const std::vector<double> steps = flown.column("steps");
  std::vector<std::size_t> order(steps.size());
  std::ranges::iota(order, 0);
  std::ranges::sort(order, {},
                    [&](std::size_t mission) { return std::pair(-steps[mission], mission); });
  order.resize(5);
  EXPECT_EQ(worst["steps"], Json(order));
  EXPECT_TRUE(worst["misses"].empty());
  EXPECT_TRUE(worst["completed"].empty());
}

struct Coverage {
  double risk = 0, error = 0, difference = 0;
};

/// The paper's cell: its rule has a risk of 1/4, and the optimal one a risk of 7/34 and an error of
/// 1/17.
Coverage coverage_over_seeds(std::string_view goal, int trials) {
  Study study = study_from(
      fmt::format(R"({{"mission": "cell", "sweep": {{"rule": ["risk", "optimal"]}}, {}}})", goal));
  Coverage coverage;
  const auto share = [&](const Json& figures, double truth) {
    return figures["ci95"][0] <= truth && figures["ci95"][1] >= truth ? 1.0 / trials : 0;
  };
  for (int seed = 0; seed < trials; ++seed) {
    study.set("seed", seed);
    const Flown flown = fly_without_records(study);
    coverage.risk += share(flown.figures("risk", 1), 7.0 / 34);
    coverage.error += share(flown.figures("error", 1), 1.0 / 17);
    coverage.difference += share(flown.comparison("risk"), 7.0 / 34 - 0.25);
  }
  return coverage;
}

using KnownAnswers = ::testing::TestWithParam<const char*>;

TEST_P(KnownAnswers, AreCovered) {
  const Coverage coverage = coverage_over_seeds(GetParam(), 4000);  // A standard error of 0.0034.
  EXPECT_NEAR(coverage.risk, 0.95, 0.01);
  EXPECT_NEAR(coverage.difference, 0.95, 0.01);
  EXPECT_GE(coverage.error, 0.94);
  RecordProperty("coverage", fmt::format("{:.4f} {:.4f} {:.4f}", coverage.risk, coverage.error,
                                         coverage.difference));
}

// The second target is where the optimal rule is as likely to stop at 2,000 as to go on.
INSTANTIATE_TEST_SUITE_P(
    Campaign, KnownAnswers,
    ::testing::Values(
        R"("missions": 2000)",
        R"("missions": 100000, "stop": {"metric": "risk", "relative_half_width": 0.053})"));

}  // namespace
}  // namespace sortie::testing
