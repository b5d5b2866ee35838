#include <fmt/format.h>
#include <gmock/gmock.h>

#include <random>

#include "kernels/policies/all.hpp"
#include "tests/support/flying.hpp"

namespace sortie::testing {
namespace {

using ::testing::Each;

template <class Route>
double length_of(search::Extent world, double spacing, double stride) {
  const Route route({.box = world.box(), .from_right = false, .from_top = false}, spacing);
  double steps = 1;
  for (int index = 1; index < route.corners(); ++index) {
    const auto [x, y] = route.corner(index);
    steps += std::ceil(
        std::hypot(x - route.corner(index - 1).x, y - route.corner(index - 1).y) / stride - 1e-6);
  }
  return steps;
}

/// Flies exactly one pass.
double unsearched_after_a_pass(Json scenario, const std::string& policy) {
  scenario["policy.name"] = policy;
  scenario["decision.classify"] = false;
  scenario["search_sensor.peak_accuracy"] = 0.6;
  const auto params =
      std::get<search::RealKernel>(study_of("search", scenario.dump(), 1).plan_for(0).kernel)
          .params;
  const auto steps =
      policy == "spiral" ? length_of<search::Peelings> : length_of<search::ParallelLanes>;
  scenario["vehicle.max_steps"] =
      steps(params.world.extent, params.policy.spacing, params.policy.stride);
  return fly(study_of("search", scenario.dump(), 1)).mean("unsearched_fraction");
}

TEST(Sweeps, CoverEveryCellOfAnyRectangleInOnePass) {
  std::mt19937 random(7);
  const auto from = [&](double low, double high) {
    return std::uniform_real_distribution(low, high)(random);
  };
  for (const char* policy : {"lawnmower", "spiral"}) {
    EXPECT_EQ(unsearched_after_a_pass({{"world.width", 47},
                                       {"world.height", 63},
                                       {"search_sensor.range", 5.5},
                                       {"policy.spacing", 11}},
                                      policy),
              0);
    for (int trial = 0; trial < 60; ++trial) {
      const double range = std::exp(from(-1.2, 2.5));
      Json scenario{{"world.width", 1 + random() % 50},
                    {"world.height", 1 + random() % 50},
                    {"search_sensor.range", range}};
      if (trial % 3 > 0) scenario["vehicle.max_speed"] = std::exp(from(-1, 3));
      if (trial % 2 > 0) scenario["policy.spacing"] = 2 * std::ceil(range) - 1;
      EXPECT_EQ(unsearched_after_a_pass(scenario, policy), 0) << policy << scenario;
    }
  }
}

TEST(Sweeps, RepeatUntilTheFleetsDistanceIsSpent) {
  const Flown flown = fly(study_of(
      "search", R"({"search_sensor": {"range": 2, "peak_accuracy": 0.6}, "policy.name": "lawnmower",
      "vehicle": {"count": 3, "max_speed": 1.3, "max_distance": 1234.5, "start": [19, 0]}})",
      5));
  EXPECT_THAT(flown.column("distance"),
              Each(::testing::AllOf(::testing::Le(1234.5), ::testing::Gt(1234.499))));
  EXPECT_EQ(flown.mean("completed"), 0);
  EXPECT_EQ(flown.mean("unsearched_fraction"), 0);
}

TEST(Waypoints, AreFlownOnceAndADiagonalCostsItsLength) {
  for (const int vehicles : {1, 2}) {
    const Flown flown = fly(study_of(
        "search",
        fmt::format(R"({{"policy": {{"name": "waypoints", "waypoints": [[0, 0], [3, 4], [3, 9]]}},
        "decision.classify": false, "vehicle": {{"count": {}, "max_speed": 1}}}})",
                    vehicles),
        3));
    EXPECT_NEAR(flown.mean("distance"), 10, 1e-9);
    EXPECT_EQ(flown.mean("steps"), 1 + 10 / vehicles);
    EXPECT_EQ(flown.mean("completed"), 1);
  }
}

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

TEST(Fleet, ThreeVehiclesNeedAtMostTwoFifthsOfTheTime) {
  const Flown flown = fly_without_records(study_from(R"({"mission": "search", "missions": 100,
      "scenario": {"world": {"width": 100, "height": 100}}, "sweep": {"vehicle.count": [1, 3]}})"));
  EXPECT_EQ(flown.mean("completed", 1), 1);
  EXPECT_LE(flown.mean("seconds", 1), 0.4 * flown.mean("seconds", 0));
  EXPECT_EQ(flown.comparison("objects")["difference"], 0);
}

}  // namespace
}  // namespace sortie::testing
