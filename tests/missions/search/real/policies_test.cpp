#include <fmt/format.h>
#include <gmock/gmock.h>

#include "kernels/missions/search/policies/all.hpp"
#include "tests/support/flying.hpp"

namespace sortie::testing {
namespace {

TEST(Policies, LookaheadBeatsThePapersLaw) {
  Study study = Study::load("policies");
  study.set("missions", 1000);
  const Flown flown = fly_without_records(study);
  const auto detection = [&](std::size_t index) {
    return flown.mean("misses", index) + flown.mean("false_alarms", index);
  };
  const auto all = [&](std::size_t index) {
    return detection(index) + flown.mean("misclassified", index);
  };
  EXPECT_LE(detection(10), detection(0) / 3);
  EXPECT_LE(all(11), 0.88 * all(1));
}

TEST(Policies, EachCompletesAndClassifiesWhatItFinds) {
  for (const std::string_view name : search::Policies::kNames) {
    if (name == "waypoints") continue;
    for (const int vehicles : {1, 3}) {
      const Flown flown = fly(
          study_of("search",
                   fmt::format(R"({{"world.width": 37, "policy.name": "{}", "vehicle.count": {}}})",
                               name, vehicles),
                   10));
      EXPECT_EQ(flown.mean("completed"), 1) << name;
      EXPECT_EQ(flown.mean("misses") + flown.mean("misclassified"), 0) << name;
      EXPECT_LE(flown.figures("max_entropy")["max"], 1.001e-6) << name;
    }
  }
}

TEST(Policies, LookFromWhereASensorThatIsBlindStraightDownSees) {
  for (const char* rule : {"risk", "sprt"}) {
    for (const std::string_view name : search::Policies::kNames) {
      if (name == "waypoints") continue;
      const Flown flown = fly(study_of(
          "search",
          fmt::format(
              R"({{"world": {{"width": 24, "height": 11, "prior": 0.05}}, "policy.name": "{}", "decision.rule": "{}",
              "search_sensor.curve": [[2.5, 0.02, 0.02], [3, 0.9, 0.02], [6, 0.8, 0.02]],
              "classify_sensor.curve": [[1.5, 0.5, 0.5], [2, 0.9, 0.1], [3, 0.7, 0.3]], "vehicle.max_speed": 0.8}})",
              name, rule),
          10));
      EXPECT_EQ(flown.mean("completed"), 1) << name << ' ' << rule;
      EXPECT_EQ(flown.mean("misses") + flown.mean("misclassified"), 0) << name << ' ' << rule;
    }
  }
}

TEST(Policies, DoNotJumpWhereAMoveCrossesAWholeNumberOfCells) {
  for (const char* name : {"entropy", "lookahead", "most-likely", "lawnmower"}) {
    for (const double cells : {0.5, 1.0, std::sqrt(2.0), 2.0}) {
      const auto risk_at = [&](double speed) {
        return fly(study_of(
                       "search",
                       fmt::format(
                           R"({{"world": {{"width": 40, "height": 30, "cell_size": 5, "prior": 0.01}}, "policy": {{"name": "{}", "spacing": 20}},
                           "search_sensor.curve": [[0, 0.85, 0.002], [10, 0.8, 0.002]], "decision.classify": false,
                           "vehicle": {{"max_speed": {}, "max_steps": 150}}}})",
                           name, speed),
                       100))
            .mean("expected_misses");
      };
      EXPECT_NEAR(risk_at(4.995 * cells) / risk_at(5.005 * cells), 1, 0.1) << name << ' ' << cells;
    }
  }
}

TEST(Fleet, ThreeVehiclesNeedAtMostTwoFifthsOfTheTime) {
  const Flown flown = fly_without_records(study_from(R"({"mission": "search", "missions": 100,
      "scenario": {"world": {"width": 100, "height": 100}}, "sweep": {"vehicle.count": [1, 3]}})"));
  EXPECT_EQ(flown.mean("completed", 1), 1);
  EXPECT_LE(flown.mean("seconds", 1), 0.4 * flown.mean("seconds", 0));
  EXPECT_EQ(flown.comparison("objects")["difference"], 0);
}

}  // namespace
}  // namespace sortie::testing
