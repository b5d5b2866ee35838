#include <gmock/gmock.h>

#include <cmath>

#include "host/config/json_text.hpp"
#include "tests/support/flying.hpp"

namespace sortie::testing {
namespace {

using ::testing::Each;

const Json& known_results() {
  static const Json results =
      parse_json(read_text_file(SORTIE_SOURCE_DIR "/tests/missions/search/known_results.json"));
  return results;
}

Flown fly_known(const std::string& name, std::uint64_t missions) {
  return fly(study_of("search", known_results().at(name).at("scenario").dump(), missions));
}

using KnownScenario = ::testing::TestWithParam<std::string>;

TEST_P(KnownScenario, AgreesWithAnIndependentImplementation) {
  const Json& known = known_results().at(GetParam());
  const auto missions = known.at("missions").get<std::uint64_t>();
  const Flown flown = fly_known(GetParam(), missions / 4);
  for (const auto& [metric, figures] : known.at("mean_and_sd").items()) {
    const auto mean = figures[0].get<double>();
    const bool heavy_tailed =
        mean < 0.01 && (metric == "uncertainty" || metric.starts_with("expected_"));
    if (heavy_tailed) continue;
    const double se = std::hypot(figures[1].get<double>() / std::sqrt(missions), flown.se(metric));
    EXPECT_NEAR(flown.mean(metric), mean, 4 * se + 0.005 * mean) << metric;
  }
}

INSTANTIATE_TEST_SUITE_P(All, KnownScenario,
                         ::testing::Values("paper", "wide-gate", "weak-and-slow", "wide-world"));

TEST(Search, BeliefsAreCalibrated) {
  const Flown flown = fly_known("weak-and-slow", 30'000);
  expect_calibrated(flown, "misses");
  expect_calibrated(flown, "false_alarms");
}

TEST(Search, FlagsTheHeavyTailOfExpectedFalseAlarms) {
  const Flown flown = fly_known("paper", 5000);
  EXPECT_EQ(flown.figures("expected_false_alarms")["reliable"], false);
  EXPECT_EQ(flown.figures("steps")["reliable"], true);
}

TEST(Search, ScenariosFaceTheSameWorlds) {
  const auto objects = [](const std::string& steps) {
    return fly(study_of("search", R"({"world.width": 100, "vehicle.max_steps": )" + steps + "}",
                        20))
        .column("objects");
  };
  EXPECT_EQ(objects("1"), objects("5000"));  // Counted without starting the tiles, and with.
}

TEST(Search, FliesTheLargestWorld) {
  const Flown flown = fly(study_of(
      "search", R"({"world": {"width": 4096, "height": 4096}, "vehicle.max_steps": 2000})", 2));
  const double cells = 4096.0 * 4096;
  EXPECT_NEAR(flown.mean("objects"), 0.2 * cells, 4 * std::sqrt(0.16 * cells / 2));
  EXPECT_NEAR(flown.mean("expected_misses"), flown.mean("misses"), 4 * std::sqrt(0.16 * cells / 2));
}

TEST(Search, StaysFiniteAtTheEdgesOfEveryKey) {
  for (
      const char* scenario : {
          R"({"search_sensor.range": 1e-300, "classify_sensor.range": 1e-300})",
          R"({"search_sensor.range": 1e9, "classify_sensor.range": 1e9})",
          R"({"search_sensor.peak_accuracy": 0.5000000001, "classify_sensor.peak_accuracy": 0.5000000001})",
          R"({"decision": {"gamma": 1e9, "classify_entropy": 1e9, "found_entropy": 1e9}})",
          R"({"decision": {"gamma": 1e-300, "gate": 0, "lookahead": 256}})",
          R"({"decision": {"done_entropy": 5, "found_entropy": 5}, "world.prior": 1})",
          R"({"vehicle": {"max_speed": 1e-300, "travel_gain": 1e-300}})",
          R"({"world": {"prior": 0.5, "class_prior": 1e-300}, "vehicle.max_steps": 1})",
          R"({"world": {"width": 1, "height": 1}, "decision.gamma": 0, "search_sensor.peak_accuracy": 0.501, "vehicle.max_steps": 1e5})",
          R"({"vehicle.max_steps": 1e12})",
      }) {
    const Flown flown = fly(study_of("search", scenario, 2));
    EXPECT_THAT(flown.rows[0], Each(::testing::AllOf(::testing::Ge(0), ::testing::Lt(1e9))))
        << scenario;
    EXPECT_THAT(flown.curves, ::testing::Not(::testing::HasSubstr(",,"))) << scenario;
  }
}

}  // namespace
}  // namespace sortie::testing
