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

TEST(GuidedSearch, FliesOddWindowsAndSensors) {
  for (const char* scenario :
       {R"({"survey.columns": 50})",
        R"({"survey.window": [90, 90, 90.01, 90.01], "world.cell_size": 2})",
        R"({"survey.centre_column": 5})", R"({"pattern": {"rows": 1, "columns": 1}})",
        R"({"search_sensor": {"range": 1.5, "peak_accuracy": 0.9}, "decision.rule": "sprt"})",
        R"({"world.undetectable_fraction": 1})",
        R"({"search_sensor.curve": [[0.6, 0.7, 0.1]], "pattern.rows": 2})"}) {
    const Flown flown = fly(study_of("guided-search", scenario, 2));
    EXPECT_LE(flown.mean("misses"), flown.mean("objects")) << scenario;
    EXPECT_THAT(flown.curves, ::testing::Not(::testing::HasSubstr("nan"))) << scenario;
  }
}

}  // namespace
}  // namespace sortie::testing
