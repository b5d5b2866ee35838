#include <gmock/gmock.h>

#include "tests/support/flying.hpp"

namespace sortie::testing {
namespace {

using ::testing::Each;

Flown fly_bundled(const std::string& name, int missions,
                  const std::vector<std::string>& assignments = {}) {
  Study study = Study::load(name);
  study.set("missions", missions);
  for (const std::string& assignment : assignments) study.set_in_scenario(assignment);
  return fly(study);
}

void expect_no_more_misses(const Flown& flown) {
  const Json& misses = flown.comparison("misses");
  EXPECT_LE(misses["difference"], 3 * misses["se"].get<double>());
}

TEST(GuidedSearch, FindsTheRestInAThirdOfTheLawnmowersDistance) {
  const Flown flown = fly_bundled("guided-search", 40);
  EXPECT_LE(flown.mean("distance_to_95", 1), flown.mean("distance_to_95", 0) / 3);
  expect_no_more_misses(flown);
  EXPECT_EQ(flown.column("survey_finds", 1), flown.column("survey_finds", 0));
  EXPECT_THAT(flown.column("unsearched_fraction", 1), Each(0));
}

TEST(GuidedSearch, CostsLittleWhereThereIsNoPattern) {
  const Flown flown = fly_bundled("guided-search-scattered", 24);
  EXPECT_LE(flown.mean("distance_to_95", 1), 1.1 * flown.mean("distance_to_95", 0));
  expect_no_more_misses(flown);
}

TEST(GuidedSearch, StillSweepsUpTheMinesOffThePattern) {
  const Flown flown = fly_bundled("guided-search", 16, {"pattern.scattered_fraction=0.15"});
  EXPECT_LE(flown.mean("distance_to_50", 1), flown.mean("distance_to_50", 0) / 2);
  EXPECT_THAT(flown.column("unsearched_fraction", 1), Each(0));
  expect_no_more_misses(flown);
}

TEST(GuidedSearch, IsCensoredAtTheBudgetMetricByMetric) {
  const Flown flown = fly_bundled("guided-search", 10, {"vehicle.max_distance=700"});
  EXPECT_THAT(flown.column("distance_to_95", 0), Each(700));
  EXPECT_EQ(flown.figures("distance_to_95", 0)["censored"], 10);
  EXPECT_EQ(flown.figures("distance_to_95", 0)["quantiles"]["0.5"]["censored"], true);
  EXPECT_EQ(flown.figures("distance_to_50", 1)["censored"], 0);
  EXPECT_EQ(flown.summary["cases"][1]["censored"], 10);
}

TEST(GuidedSearch, HasNoCapOnItsSteps) {
  const Flown flown =
      fly(study_of("guided-search", R"({"policy.name": "lawnmower", "world.cell_size": 1,
      "pattern": {"rows": 2, "columns": 5}, "survey.columns": 2, "vehicle.step_seconds": 0.0005})",
                   1));
  EXPECT_EQ(flown.mean("completed"), 1);
  EXPECT_EQ(flown.mean("unsearched_fraction"), 0);
}

TEST(GuidedSearch, HasACurveThatJustReachesItsLongestMission) {
  const Flown flown = fly(study_of("guided-search", R"({"policy.spacing": 12})", 4));
  const std::string row = "found_by_distance,";
  const double end = std::stod(flown.curves.substr(flown.curves.rfind(row) + row.size()));
  EXPECT_GE(end, flown.figures("distance")["max"]);
  EXPECT_LE(end / 1.1, flown.figures("distance")["max"]);
}

TEST(GuidedSearch, RefusesWhatWouldMislead) {
  const auto complaint = [](const char* scenario) {
    return complaint_of([&] { std::ignore = study_of("guided-search", scenario, 1).plan_for(0); });
  };
  EXPECT_THAT(complaint(R"({"decision.miss_cost": 200})"),
              ::testing::HasSubstr("a miss_cost below 199"));
  EXPECT_THAT(complaint(R"({"world.cell_size": 1, "search_sensor.curve": [[0.2, 0.9, 0]]})"),
              ::testing::HasSubstr("cells of at most 0.4 m"));
}

TEST(GuidedSearch, FliesOddWindowsAndSensors) {
  for (
      const char* scenario :
      {R"({"survey.columns": 50})",
       R"({"survey.window": [90, 90, 90.01, 90.01], "world.cell_size": 1})",
       R"({"survey.centre_column": 5})", R"({"pattern": {"rows": 1, "columns": 1}})",
       R"({"search_sensor": {"range": 1.5, "peak_accuracy": 0.9}, "decision.rule": "sprt"})",
       R"({"world.undetectable_fraction": 1})",
       R"({"search_sensor.curve": [[0.3, 0.002, 0.002], [0.6, 0.9, 0.002], [1, 0.9, 0.002], [1.5, 0.002, 0.002]], "decision.rule": "sprt"})",
       R"({"search_sensor.curve": [[0.6, 0.7, 0.1]], "pattern.rows": 2})"}) {
    const Flown flown = fly(study_of("guided-search", scenario, 2));
    EXPECT_LE(flown.mean("misses"), flown.mean("objects")) << scenario;
    EXPECT_THAT(flown.curves, ::testing::Not(::testing::HasSubstr("nan"))) << scenario;
  }
}

}  // namespace
}  // namespace sortie::testing
