// Sensors, priors, costs and units beyond the paper's, against known answers.

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <cmath>

#include "kernels/missions/search/kernel.hpp"
#include "tests/support/flying.hpp"

namespace sortie::testing {
namespace {

using ::testing::Each;
using ::testing::HasSubstr;

TEST(RealSearch, TakesWideBeliefsWhereNarrowOnesWouldChangeIt) {
  const auto is_wide = [](const char* scenario) {
    return study_of("search", scenario, 1).plan_for(0).kernel.get_if<search::Kernel<LogOdds>>() !=
           nullptr;
  };
  EXPECT_FALSE(is_wide("{}"));
  EXPECT_TRUE(is_wide(R"({"search_sensor.peak_accuracy": 0.6})"));
  EXPECT_TRUE(is_wide(R"({"classify_sensor.peak_accuracy": 0.502})"));
  EXPECT_TRUE(is_wide(R"({"decision.done_entropy": 1e-7})"));
  EXPECT_TRUE(is_wide(R"({"world.prior": 0.5})"));
  EXPECT_FALSE(
      is_wide(R"({"search_sensor.curve": [[0, 0.6, 0.01], [5, 0.55, 0.02], [10, 0.03, 0.03]]})"));
}

TEST(RealSearch, AddsUpTheLooksOfAFaintTail) {
  // The vehicle stays at the west end. With no false alarms, a cell is missed if 500 looks all
  // fail.
  const Flown flown = fly(study_of("search", R"({"world": {"width": 21, "height": 1, "prior": 0.2},
      "search_sensor.curve": [[0, 0.9, 0], [1, 0.0009, 0], [21, 0.0009, 0]], "decision.classify": false,
      "policy": {"name": "waypoints", "waypoints": [[0, 0], [0.01, 0]]}, "vehicle": {"max_speed": 1e-6, "max_steps": 500}})",
                                   2000));
  EXPECT_NEAR(flown.mean("expected_misses"), 20 * 0.2 * std::pow(1 - 0.0009, 500),
              4 * flown.se("expected_misses"));
}

TEST(RealSearch, ExpectsTheVeryPriorOfGroundThatItHasNotSeen) {
  for (const char* policy : {"entropy", "lookahead"}) {  // The second lays all of its world.
    const Flown flown =
        fly(study_of("search",
                     fmt::format(R"({{"world": {{"width": 300, "height": 300, "prior": 0.01}},
        "search_sensor.range": 0.5, "policy.name": "{}", "vehicle": {{"max_speed": 1, "max_steps": 1}}}})",
                                 policy),
                     2));
    EXPECT_NEAR(flown.mean("expected_misses"), 0.01 * (300 * 300 - 1), 0.01) << policy;
  }
}

TEST(RealSearch, DrawsAChanceThatIsFinerThanSixteenBits) {
  constexpr double kObjects = 4096.0 * 4096 * 1e-5;
  const Flown flown = fly(study_of(
      "search",
      R"({"world": {"width": 4096, "height": 4096, "prior": 1e-5}, "vehicle.max_steps": 1})", 20));
  EXPECT_NEAR(flown.mean("objects"), kObjects, 4 * std::sqrt(kObjects / 20));
}

TEST(RealSearch, ALawnmowerPassMissesByThePowerOfItsLooks) {
  // In one row, a range of 1 gives three looks to each cell, and two to those at the ends.
  const Flown flown = fly(study_of(
      "search",
      R"({"world": {"width": 50, "height": 1, "prior": 0.3}, "search_sensor.curve": [[1, 0.4, 0]],
      "decision.classify": false, "policy.name": "lawnmower", "vehicle": {"max_speed": 1, "max_steps": 50}})",
      20'000));
  EXPECT_EQ(flown.mean("observations"), 48 * 3 + 2 * 2);
  EXPECT_NEAR(flown.mean("misses"), 0.3 * (48 * std::pow(0.6, 3) + 2 * std::pow(0.6, 2)),
              4 * flown.se("misses"));
  EXPECT_EQ(flown.mean("false_alarms"), 0);
}

TEST(RealSearch, ACurveIsJoinedByStraightLinesInAnyOrder) {
  // One look from the west end, at ranges of 0, 10, ... 50 m: pd is 0.8, 0.8, 0.6, 0.4, 0.2 and 0.
  const Flown flown =
      fly(study_of("search", R"({"world": {"width": 6, "height": 1, "cell_size": 10, "prior": 0.4},
      "search_sensor": {"curve": [{"range": 40, "pd": 0.1}, {"range": 10, "pd": 0.8}, {"range": 40, "pd": 0.3}], "pfa": 0},
      "decision.classify": false, "vehicle": {"start": [0, 0], "max_speed": 1, "max_steps": 1}})",
                   50'000));
  EXPECT_NEAR(flown.mean("misses"), 0.4 * (6 - 2.8), 4 * flown.se("misses"));
  EXPECT_EQ(flown.mean("observations"), 5);
}

TEST(RealSearch, IsCalibratedForEveryPolicyCurveAndFleet) {
  const Flown flown = fly(study_from(R"({"mission": "search", "missions": 1000, "compare": false,
      "scenario": {"vehicle": {"max_steps": 80, "max_speed": 1.7}, "policy.waypoints": [[1, 1], [18, 3.5], [2, 17], [18, 18]]},
      "variants": {"paper's": {"search_sensor": {"range": 4, "peak_accuracy": 0.85}},
                   "measured": {"search_sensor.curve": [[0, 0.5, 0.2], [1.5, 0.9, 0.05], [4, 0.1, 0.1]], "decision": {"rule": "optimal", "miss_cost": 4}},
                   "hidden": {"search_sensor.curve": [[0, 0.8, 0.01], [3, 0.3, 0]], "world.undetectable_fraction": 0.2, "decision.rule": "sprt"}},
      "sweep": {"policy.name": ["entropy", "lawnmower", "spiral", "random", "most-likely", "waypoints", "lookahead"], "vehicle.count": [1, 3]}})"));
  for (std::size_t index = 0; index < flown.rows.size(); ++index) {
    expect_calibrated(flown, "misses", index);
    expect_calibrated(flown, "false_alarms", index);
  }
}

TEST(RealSearch, HoveringCannotFindWhatIsUndetectable) {
  const Flown flown = fly(study_of("search", R"({"world.undetectable_fraction": 0.25})", 4000));
  EXPECT_EQ(flown.mean("completed"), 1);
  EXPECT_NEAR(flown.mean("misses"), 400 * 0.2 * 0.25, 4 * flown.se("misses"));
  EXPECT_NEAR(flown.mean("expected_misses"), 400 * 0.2 * 0.25, 4 * flown.se("expected_misses"));
}

TEST(RealSearch, AWrongModelMisstatesItsRiskAndStaysFinite) {
  const std::string weak =
      R"({"search_sensor": {"range": 4, "peak_accuracy": 0.7}, "vehicle.max_steps": 600, )";
  for (const char* wrong : {R"("search_sensor.assumed": {"peak_accuracy": 1}})",
                            R"("search_sensor.assumed": {"curve": [[3, 0.99, 0.01]]}})",
                            R"("world": {"prior": 0.01, "truth": 0.3}})"}) {
    const Flown flown = fly(study_of("search", weak + wrong, 200));
    EXPECT_GT(std::abs(flown.mean("misses") - flown.mean("expected_misses")),
              10 * flown.se("misses"))
        << wrong;
    EXPECT_THAT(flown.rows[0], Each(::testing::AllOf(::testing::Ge(0), ::testing::Lt(1e9))));
  }
}

TEST(RealSearch, CostsMoveTheAnswerToWhereTheyBalance) {
  // After one look of accuracy 0.8 from a prior of 0.2, the odds are 1 or 1/16.
  const auto misses_at = [](double miss_cost) {
    const Flown flown = fly(study_of(
        "search",
        fmt::format(R"({{"world": {{"width": 1, "height": 1}}, "search_sensor.peak_accuracy": 0.8,
        "vehicle.max_steps": 1, "decision.miss_cost": {}}})",
                    miss_cost),
        40'000));
    return flown.mean("misses");
  };
  EXPECT_NEAR(misses_at(0.9), 0.2, 0.008);
  EXPECT_NEAR(misses_at(15), 0.2 * 0.2, 0.004);
  EXPECT_EQ(misses_at(17), 0);
}

TEST(RealSearch, UnitsOnlyScaleIt) {
  const Flown cells = fly(study_of(
      "search", R"({"search_sensor": {"range": 4, "peak_accuracy": 0.9}, "classify_sensor.range": 3,
      "vehicle": {"max_speed": 2, "max_steps": 300, "start": [3, 7]}})",
      50));
  const Flown metres = fly(study_of(
      "search",
      R"({"world.cell_size": 0.1, "search_sensor": {"range": 0.4, "peak_accuracy": 0.9}, "classify_sensor": {"range": 0.3, "peak_accuracy": 1},
      "vehicle": {"max_speed": 0.025, "step_seconds": 8, "max_seconds": 2400, "start": [0.3, 0.7]}})",
      50));
  EXPECT_EQ(metres.column("misses"), cells.column("misses"));
  EXPECT_NEAR(metres.mean("distance"), 0.1 * cells.mean("distance"), 1e-9);
  EXPECT_EQ(metres.mean("seconds"), 2400);
}

TEST(RealSearch, TheFoundShareEndsAtWhatWasNotMissed) {
  const Flown flown = fly(study_of(
      "search",
      R"({"world": {"width": 5, "height": 4, "prior": 0.06}, "search_sensor": {"range": 2, "peak_accuracy": 0.9},
      "vehicle": {"step_seconds": 3, "max_steps": 12, "max_distance": 15}})",
      500));
  const std::vector<double> objects = flown.column("objects");
  const std::vector<double> misses = flown.column("misses");
  int with_any = 0;
  double shares = 0;
  for (std::size_t mission = 0; mission < objects.size(); ++mission) {
    if (objects[mission] == 0) continue;
    ++with_any;
    shares += 1 - misses[mission] / objects[mission];
  }
  for (const char* end : {"found_by_time,36,", "found_by_distance,15,"}) {
    const std::string row = fmt::format("{}{},", end, with_any);
    ASSERT_THAT(flown.curves, HasSubstr(row));
    EXPECT_NEAR(std::stod(flown.curves.substr(flown.curves.find(row) + row.size())),
                shares / with_any, 1e-9);
  }
  EXPECT_THAT(flown.curves, HasSubstr(fmt::format("found_by_time,0,{},0,", with_any)));
}

TEST(RealSearch, FindsNothingThatItHasNotLookedAt) {
  // Every cell is declared present from the start, by its prior or by the cost of a miss.
  for (const char* presumption : {R"("world.prior": 0.7)", R"("decision.miss_cost": 500)"}) {
    const Flown flown = fly(study_of(
        "search",
        fmt::format(
            R"({{"world": {{"width": 100, "height": 1}}, {}, "search_sensor.range": 0.5, "vehicle.max_steps": 1}})",
            presumption),
        4000));
    EXPECT_EQ(flown.mean("misses"), 0);
    EXPECT_THAT(flown.curves, HasSubstr("found_by_time,0,4000,0,"));
    const std::string row = "found_by_time,1,4000,";
    EXPECT_NEAR(std::stod(flown.curves.substr(flown.curves.find(row) + row.size())), 0.01, 0.0015);
  }
}

TEST(RealSearch, HasNoMisclassifiedObjectsUnlessItClassifies) {
  EXPECT_EQ(
      fly(study_of("search", R"({"decision.classify": false})", 3)).figures("misclassified")["n"],
      0);
}

TEST(RealSearch, IsNotEndedByTheDefaultCapBeforeItsOwnBudget) {
  const std::string small = R"({"world": {"width": 3, "height": 2}, "decision.classify": false, )";
  const Flown slow = fly(
      study_of("search", small + R"("search_sensor.range": 0.4, "vehicle.max_speed": 0.001})", 2));
  EXPECT_EQ(slow.mean("completed"), 1);
  const Flown far = fly(study_of(
      "search",
      small +
          R"("search_sensor.curve": [[1, 0.011, 0.01]], "policy.name": "lawnmower", "vehicle": {"max_speed": 0.5, "max_distance": 5000}})",
      2));
  EXPECT_NEAR(far.mean("distance"), 5000, 1e-6);
}

TEST(RealSearch, RefusesWhatWouldMislead) {
  for (
      const auto& refusal : std::vector<std::pair<std::string, std::string>>{
          {R"({"world.cell_size": 10})",
           "state search_sensor.range and search_sensor.peak_accuracy and vehicle.max_speed"},
          {R"({"world.cell_size": 10, "search_sensor.range": 50, "vehicle.max_speed": 2})",
           "state search_sensor.peak_accuracy"},
          {R"({"world.cell_size": 10, "search_sensor.curve": [[30, 0.9, 0]], "vehicle.max_speed": 2})",
           "classify_sensor.curve, or set decision.classify to false"},
          {R"({"world.cell_size": 10, "search_sensor.curve": [[3, 0.9, 0]], "vehicle.max_speed": 2, "decision.classify": false})",
           "use cells of at most 6 m"},
          // A faint tail does not widen the swath.
          {R"({"world.cell_size": 10, "search_sensor.curve": [[3, 0.9, 0], [3.1, 0.001, 0], [40, 0.001, 0]], "vehicle.max_speed": 2, "decision.classify": false})",
           "use cells of at most 6."},
          {R"({"policy": {"name": "spiral", "spacing": 0.5}})",
           "lanes cannot be closer than a cell"},
          {R"({"search_sensor.curve": [[30, 0, 0], [31, 0.9, 0]]})",
           "some cells could never be seen"},
          {R"({"search_sensor.curve": [[0, 95, 1]]})", "search_sensor.curve: row 1: pd is 95"},
          {R"({"search_sensor.curve": [[0, 0.9]]})", "search_sensor.pfa stands in"},
          {R"({"search_sensor.curve": [[0, 0.1, 0.2]]})", "pd is nowhere above pfa"},
          {R"({"search_sensor": {"curve": [[3, 0.9, 0]], "assumed.range": 2}})",
           "needs both range and peak_accuracy"},
          {R"({"policy.name": "waypoints"})", "policy.waypoints is missing"},
          {R"({"policy": {"name": "waypoints", "waypoints": [[0, 0], [25, 3]]}})",
           "point 2 is [25, 3]; give a place in the world"},
          {R"({"vehicle.count": 21})", "give at most 20"},
          {R"({"vehicle": {"step_seconds": 60, "max_seconds": 8}})", "give at least one step"},
      })
    EXPECT_THAT(
        complaint_of([&] { std::ignore = study_of("search", refusal.first, 1).plan_for(0); }),
        HasSubstr(refusal.second));
}

}  // namespace
}  // namespace sortie::testing
