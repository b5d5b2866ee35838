// Verdicts, censoring and calibration, where a t interval would mislead.

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <boost/math/distributions/binomial.hpp>
#include <cmath>

#include "host/config/json_text.hpp"
#include "tests/support/workloads.hpp"

namespace sortie::testing {
namespace {

using ::testing::HasSubstr;

const Json& requirement_of(const Flown& flown, std::size_t case_index = 0) {
  return flown.summary["cases"][case_index]["requirements"][0];
}

struct HardMetric {
  const char* name;
  const char* mission;
  const char* scenario;
  const char* metric;
  double truth;
  int missions;
  double stop_share = 1;  // Of the truth: a half-width that some seeds reach early, and some never.
};

/// Wald's test between barriers 5 looks from the start, by the gambler's ruin.
double risk_of_five_net_looks(double accuracy, double cost) {
  const double error = 1 / (1 + std::pow(accuracy / (1 - accuracy), 5));
  return error + cost * 5 * (1 - 2 * error) / (2 * accuracy - 1);
}

std::vector<HardMetric> hard_metrics() {
  return {
      {"rare_yes_or_no", "cell", R"({"accuracy": 0.995})", "error", 0.005, 4000, 0.6},
      {"rare_count", "search",
       R"({"world": {"width": 3, "height": 1, "prior": 0.02}, "search_sensor.curve": [[5, 0.5, 0]],
        "decision.classify": false, "vehicle.max_steps": 1})",
       "misses", 3 * 0.02 * 0.5, 1000},
      {"nearly_constant", "cell", R"({"accuracy": 0.9997, "cost": 0.001})", "risk", 0.0013, 4000},
      // The looks vary enough to pass for the whole spread, while the errors are still unseen.
      {"with_an_unseen_tail", "cell",
       R"({"cost": 0.0001, "rule": "sprt", "miss_rate": 0.002, "false_alarm_rate": 0.002})", "risk",
       risk_of_five_net_looks(0.8, 0.0001), 2000},
      // The posterior after 15 looks is a power of 1/16, and its mean is the chance of a miss.
      {"heavy_tailed", "search",
       R"({"world": {"width": 1, "height": 1, "prior": 0.5}, "search_sensor.peak_accuracy": 0.8,
        "decision": {"classify": false, "done_entropy": 1e-12}, "vehicle.max_steps": 15})",
       "expected_misses", cdf(boost::math::binomial(15, 0.8), 7) / 2, 500},
  };
}

using FalseVerdicts = ::testing::TestWithParam<HardMetric>;

TEST_P(FalseVerdicts, AreAtMostFivePercent) {
  constexpr int kSeeds = 2000;
  const HardMetric& hard = GetParam();
  for (const bool stops : {false, true}) {
    Json document{{"mission", hard.mission},
                  {"missions", hard.missions},
                  {"scenario", parse_json(hard.scenario)},
                  {"require", {{{"metric", hard.metric}, {"at_most", 0.999 * hard.truth}}}}};
    // A sample that happens to be low is also the first to meet an absolute target.
    if (stops) {
      document["stop"] = {{"metric", hard.metric},
                          {"absolute_half_width", hard.truth * hard.stop_share},
                          {"min_missions", hard.missions / 8}};
    }
    Study study(document);
    int met = 0;
    for (int seed = 0; seed < kSeeds; ++seed) {
      study.set("seed", seed);
      met += static_cast<int>(requirement_of(fly_without_records(study))["verdict"] == "met");
    }
    EXPECT_LE(met, kSeeds / 20) << stops;
    RecordProperty(stops ? "met_with_stop" : "met", met);
  }
}

INSTANTIATE_TEST_SUITE_P(All, FalseVerdicts, ::testing::ValuesIn(hard_metrics()), kNameOfParameter);

TEST(Verdict, IsNotDrawnFromASampleWithoutSpread) {
  Study study = study_from(
      R"({"mission": "cell", "missions": 1000, "scenario": {"accuracy": 0.99995, "cost": 0.0002},
      "stop": {"metric": "risk", "relative_half_width": 0.05}, "require": [{"metric": "risk", "at_most": 0.00021}]})");
  const Flown few = fly_without_records(study);
  ASSERT_EQ(few.figures("risk")["sd"], 0);
  EXPECT_EQ(few.figures("risk")["reliable"], false);
  EXPECT_EQ(few.summary["cases"][0]["stop_reason"], "missions");
  EXPECT_EQ(requirement_of(few)["verdict"], "undecided");
  EXPECT_THAT(requirement_of(few)["reason"].get<std::string>(),
              HasSubstr("every mission had the same value"));

  study.set("missions", 100'000'000);
  EXPECT_EQ(requirement_of(fly_without_records(study))["verdict"], "not met");
}

TEST(Verdict, IsCertainOfAMetricThatCannotVary) {
  const Flown flown = fly(study_from(R"({"mission": "cell", "missions": 100000,
      "stop": {"metric": "looks", "relative_half_width": 1e-9}, "require": [{"metric": "looks", "at_most": 1}]})"));
  EXPECT_EQ(flown.figures("looks")["range"], Json({1, 1}));
  EXPECT_EQ(flown.figures("looks")["reliable"], true);
  EXPECT_EQ(flown.summary["cases"][0]["missions"], 1000);
  EXPECT_EQ(requirement_of(flown)["verdict"], "met");
}

TEST(Verdict, OnAMetricThatWasAlwaysZeroAllowsForItsRange) {
  const Flown rare_but_long = fly(study_from(R"({"mission": "search", "missions": 300,
      "scenario": {"world": {"width": 1, "height": 1, "prior": 0.0005}, "vehicle.max_steps": 50000, "classify_sensor.peak_accuracy": 0.6},
      "require": [{"metric": "classify_steps", "at_most": 0.02}]})"));
  ASSERT_EQ(rare_but_long.mean("classify_steps"), 0);
  EXPECT_EQ(requirement_of(rare_but_long)["verdict"], "undecided");

  const Flown paper = fly_without_records(study_from(
      R"({"mission": "search", "missions": 20000, "require": [{"metric": "misses", "at_most": 0.5}]})"));
  ASSERT_EQ(paper.mean("misses"), 0);
  EXPECT_EQ(requirement_of(paper)["verdict"], "met");
}

TEST(Verdict, OnEffortAllowsForObjectsThatNoMissionHeld) {
  // One mission in 200 holds an object, and takes many times as long to classify it.
  Study study = study_from(
      R"({"mission": "search", "missions": 200, "require": [{"metric": "steps", "at_most": 175}],
      "scenario": {"world": {"width": 10, "height": 10, "prior": 0.00005}, "search_sensor": {"range": 3, "peak_accuracy": 0.9},
                   "classify_sensor.peak_accuracy": 0.52}})");
  int without_objects = 0;
  for (int seed = 0; seed < 20; ++seed) {
    study.set("seed", seed);
    const Flown flown = fly_without_records(study);
    if (flown.mean("objects") > 0) continue;
    ++without_objects;
    EXPECT_LT(flown.figures("steps")["ci95"][1], 175);
    EXPECT_EQ(requirement_of(flown)["verdict"], "undecided");
  }
  EXPECT_GE(without_objects, 3);
}

TEST(Verdict, IsMetByTheCaseWithFewestEvents) {
  const Flown flown = fly_without_records(study_from(R"({"mission": "search", "missions": 2000,
      "scenario": {"decision.classify": false, "search_sensor": {"range": 6, "peak_accuracy": 0.95}, "vehicle": {"max_speed": 3, "max_steps": 250}},
      "require": [{"metric": "misses", "at_most": 1}]})"));
  ASSERT_EQ(flown.figures("misses")["reliable"], false);
  EXPECT_EQ(requirement_of(flown)["method"], "distribution-free");
  EXPECT_EQ(requirement_of(flown)["verdict"], "met");
}

TEST(Ranges, HoldEveryMissionOfEveryWorkload) {
  for (const Workload& workload : kWorkloads) {
    const Flown flown = fly(workload.study());
    for (const auto& [name, figures] : flown.summary["cases"][0]["metrics"].items()) {
      if (figures["n"] == 0) continue;
      const Json& range = figures["range"];
      EXPECT_TRUE(range[0].is_null() || figures["min"] >= range[0]) << workload.name << ' ' << name;
      EXPECT_TRUE(range[1].is_null() || figures["max"] <= range[1].get<double>() * (1 + 1e-6))
          << workload.name << ' ' << name;
    }
  }
}

TEST(Censoring, KeepsADifferenceFromBeingSignificant) {
  const Flown flown = fly(study_from(
      R"({"mission": "cell", "missions": 4000, "scenario": {"rule": "optimal", "cost": 0.01},
      "variants": {"good": {}, "poor, cut short": {"accuracy": 0.65, "max_looks": 2}, "poor": {"accuracy": 0.65, "max_looks": 30}}})"));
  const Json& misleading = flown.comparison("looks", 1);
  EXPECT_LT(misleading["difference"], 0);
  EXPECT_EQ(misleading["censored"], true);
  EXPECT_EQ(misleading["significant"], false);
  EXPECT_EQ(misleading["direction_holds"], false);

  const Json& understated = flown.comparison("looks", 2);
  EXPECT_GT(understated["difference"], 0);
  EXPECT_EQ(understated["censored"], true);
  EXPECT_EQ(understated["direction_holds"], true);
  EXPECT_EQ(flown.comparison("error", 1)["significant"], true);
}

TEST(Censoring, ByAnotherBudgetLeavesQuantilesWithoutAnUpperEnd) {
  const Flown flown = fly(study_of("search", R"({"vehicle.max_distance": 300})", 200));
  ASSERT_EQ(flown.summary["cases"][0]["censored"], 200);
  for (const char* metric : {"steps", "distance", "observations"}) {
    const Json& median = flown.figures(metric)["quantiles"]["0.5"];
    EXPECT_EQ(median["censored"], true) << metric;
    EXPECT_TRUE(median["ci95"][1].is_null()) << metric;
  }
}

TEST(Calibration, AgreesUnlessTheModelIsWrong) {
  const Flown flown = fly_without_records(study_from(R"({"mission": "search", "missions": 500,
      "scenario": {"search_sensor": {"range": 5, "peak_accuracy": 0.8}, "decision.classify": false, "vehicle.max_steps": 100},
      "variants": {"right": {}, "no miss at all": {"vehicle.max_steps": 20000},
                   "too sure": {"search_sensor.assumed.peak_accuracy": 0.95}, "too modest": {"search_sensor.assumed.peak_accuracy": 0.65}}})"));
  std::vector<std::string> verdicts;
  for (const Json& each : flown.summary["cases"])
    verdicts.push_back(each["calibration"]["verdict"]);
  EXPECT_EQ(flown.mean("misses", 1), 0);
  EXPECT_THAT(verdicts, ::testing::ElementsAre("agree", "agree", "overconfident", "cautious"));
}

}  // namespace
}  // namespace sortie::testing
