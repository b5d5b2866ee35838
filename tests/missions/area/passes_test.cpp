// The kernel against closed forms.

#include <cmath>
#include <numbers>

#include "tests/missions/area/scenarios.hpp"

namespace sortie::testing {
namespace {

using std::numbers::pi;

double normal_below(double z) { return std::erfc(-z / std::sqrt(2)) / 2; }

constexpr std::string_view kLanes =
    R"({"area": {"width": 1500, "height": 600}, "vehicle": {"speed": 5},
    "sensor": {"curve": [[0, 0.5], [30, 0.5]], "sideways": true}, "policy": {"spacing": 60}})";

TEST(AreaPasses, ADefiniteRangeFindsItsCoverage) {
  const Flown flown = fly_area(kLanes, R"({"sensor": {"curve": null, "sweep_width": 42}})");
  expect_mean(flown, "success", 42.0 / 60);
  expect_mean(flown, "found", 42.0 / 60);
  EXPECT_EQ(flown.mean("distance"), 10 * 1500 + 9 * 60);
  // An object that is found lies halfway along the middle lane on average.
  expect_mean(flown, "seconds_to_find", (0.7 / 2 + 0.3) * flown.mean("seconds"));
}

TEST(AreaPasses, TheInverseCubeFollowsKoopmansErrorFunction) {
  const Flown flown = fly_area(
      R"({"area": {"width": 30000, "height": 30000}, "objects.prior": {"centre": [15000, 15000], "sigma": 300},
      "sensor": {"sweep_width": 70, "shape": "inverse-cube", "max_range": 14000}, "policy.spacing": 100})",
      "{}", 20'000);
  expect_mean(flown, "success", std::erf(std::sqrt(pi) / 2 * 0.7), 3e-4);
}

TEST(AreaPasses, ManyRandomLinesFollowKoopmansExponential) {
  // Each of 40 lanes is off by so much that they lie at random about the object.
  const Flown flown = fly_area(
      R"({"objects.prior": {"centre": [500, 0], "sigma": 0}, "sensor": {"sweep_width": 60, "sideways": true},
      "vehicle.navigation_error": 1000, "policy": {"name": "waypoints", "waypoints": [[0, 0], [1000, 0]], "repeats": 40}})");
  expect_mean(flown, "miss_chance", std::pow(2 * normal_below(-0.03), 40));
  EXPECT_NEAR(flown.mean("miss_chance"), std::exp(-40 * 60 / (1000 * std::sqrt(2 * pi))), 0.012);
}

TEST(AreaPasses, CorrelatedOnesHaveTheOrthantChancesOfTheNormalLaw) {
  for (const double rho : {0.0, 0.05, 0.6, 0.97, 1.0}) {
    const Flown flown = fly_area(
        kLanes,
        fmt::format(R"({{"sensor": {{"correlation": {}}}, "policy": {{"repeats": 3}}}})", rho));
    const double missed = 1.0 / 8 + 3 * std::asin(rho) / (4 * pi);
    EXPECT_NEAR(flown.mean("miss_chance"), missed, 1e-4 * missed) << rho;
    expect_mean(flown, "any_missed", missed);
  }
}

TEST(AreaPasses, AFleetSharesAnObjectsTrait) {
  const Flown flown = fly_area(
      R"({"area": {"width": 900, "height": 40}, "sensor": {"curve": [[30, 0.5]], "correlation": 0.6},
      "policy": {"name": "waypoints", "waypoints": [[[0, 20], [900, 20]], [[900, 20], [0, 20]]]}})");
  for (const std::string metric : {"miss_chance", "missed"})
    expect_mean(flown, metric, 0.25 + std::asin(0.6) / (2 * pi), 1e-4);
}

TEST(AreaPasses, ATinyMissChanceKeepsItsDigits) {
  const Flown flown =
      fly_area(kLanes, R"({"sensor": {"curve": [[30, 0.999]]}, "policy": {"repeats": 4}})", 1000);
  EXPECT_NEAR(flown.mean("miss_chance"), 1e-12, 1e-16);
}

TEST(AreaPasses, AnAllRoundSensorSeesBeyondItsEndsAndASidewaysOneDoesNot) {
  constexpr std::string_view kOneLeg =
      R"({"area": {"width": 400, "height": 200}, "sensor": {"sweep_width": 100},
      "policy": {"name": "waypoints", "waypoints": [[100, 100], [130, 100], [300, 100]]}})";
  expect_mean(fly_area(kOneLeg), "success", (200 * 100 + pi * 50 * 50) / 80'000);
  expect_mean(fly_area(kOneLeg, R"({"sensor": {"sideways": true}})"), "success", 0.25);
}

TEST(AreaPasses, HardlyDependOnHowALineIsDigitised) {
  const auto success = [](double step, bool is_rounded) {
    Json points = Json::array();
    for (double angle = 0; angle < 8 * pi;) {
      const Vec point = Vec(300, 300) + 60 * angle / (2 * pi) * unit(angle);
      points.push_back(is_rounded ? Json{std::round(point.x()), std::round(point.y())}
                                  : Json{point.x(), point.y()});
      angle += step / (60 / (2 * pi) * std::hypot(1, angle));
    }
    return fly_area(
               R"({"area": {"width": 600, "height": 600}, "sensor.curve": [[50, 0.5]], "policy.name": "waypoints"})",
               Json{{"policy.waypoints", points}}.dump(), 50'000)
        .mean("success");
  };
  const double fine = success(0.5, false);
  for (const double step : {3, 20}) EXPECT_NEAR(success(step, false), fine, 0.005 * fine);
  EXPECT_NEAR(success(1, true), fine, 0.04 * fine);
}

TEST(AreaPasses, AreTheSameWhetherFoundByLanesByGridOrInMotion) {
  constexpr std::string_view kOblique =
      R"({"area": {"width": 900, "height": 700}, "objects.count": 3, "drift": {},
      "sensor": {"curve": [[8, 0], [12, 0.8], [50, 0.6]], "sideways": true, "correlation": 0.3}, "vehicle.count": 2, "policy": {"spacing": 30}})";
  for (const int heading : {90, 35}) {
    const Json policy{{"policy", {{"heading_deg", heading}}}};
    Json creeping = policy;
    creeping["drift"]["current"] = {1e-9, 0};
    const Flown still = fly_area(kOblique, policy.dump(), 5000);
    const Flown moving = fly_area(kOblique, creeping.dump(), 5000);
    for (const std::string metric : {"success", "seconds_to_all"})
      EXPECT_NEAR(moving.mean(metric), still.mean(metric), 1e-3 * still.mean(metric));
  }
}

TEST(AreaMetrics, CountHiddenObjectsFalseContactsAndEmptyMissions) {
  const Flown flown = fly_area(kLanes, R"({"objects": {"expected": 2, "undetectable_fraction": 0.2},
      "sensor": {"false_contacts": 10, "inspection_seconds": 100}, "vehicle": {"count": 2}})");
  expect_mean(flown, "success", 0.4);
  expect_mean(flown, "any_missed", 1 - std::exp(-2 * 0.6));
  expect_mean(flown, "false_contacts", 10 * 30 * 15'000 / 1e6);
  expect_mean(flown, "seconds", (5 * 1500 + 4 * 60) / 5.0 + (0.8 + 4.5) * 100 / 2);
  EXPECT_NEAR(flown.figures("success")["n"].get<double>(), 1e5 * (1 - std::exp(-2)), 440);
}

TEST(AreaDrift, AnObjectThatCrossesALineIsSeenAtItsClosestApproach) {
  // Relative to the object, the vehicle goes 3 east for 4 south, from 600 west and 700 north of its
  // mean.
  const Flown flown = fly_area(
      R"({"objects.prior": {"centre": [600, -1100], "sigma": 50}, "drift.current": [2, 4], "sensor.curve": [[80, 0.9]],
      "vehicle": {"speed": 5, "delay": 100}, "policy": {"name": "waypoints", "waypoints": [[200, 0], [5000, 0]]}})");
  const double aside = (600 * 4 - 700 * 3) / 5.0;
  expect_mean(flown, "success",
              0.9 * (normal_below((80 - aside) / 50) - normal_below((-80 - aside) / 50)));
}

TEST(AreaDrift, LeewayHasTheMeansAndSpreadsOfItsCoefficients) {
  constexpr double kSeconds = 36'000;
  const area::Setting setting(
      area_study(R"({"objects.prior": {"centre": [0, 0], "sigma": 0}, "sensor.sweep_width": 100,
      "drift": {"current": [[0, 0.2, 0], ["5 h", 0, 0]], "wind": [0, 10], "leeway": [3, 2, 6, 1, 0, 0, -1, 0, 0]}})")
          .scenario());
  const Polyline places =
      setting.sample(setting.without_routes, {.count = 100'000, .seconds = kSeconds}).places;
  const Vec mean = area::mean_of(places);
  const Vec sds = area::variances_of(places).cwiseSqrt();
  EXPECT_NEAR(mean.x(), 0.2 * kSeconds / 2, 4 * sds.x() / 316);
  EXPECT_NEAR(mean.y(), 0.32 * kSeconds, 4 * sds.y() / 316);
  EXPECT_LT((mean - setting.mean_at(kSeconds)).norm(), 4 * sds.norm() / 316);
  EXPECT_NEAR(sds.y(), 0.06 * kSeconds, 0.01 * sds.y());
  // The side is a telegraph process, which forgets at twice the rate of the jibes.
  const double rate = -2 * std::log(0.96) / 3600;
  EXPECT_NEAR(sds.x(),
              0.1 * std::sqrt(2 * (rate * kSeconds - 1 + std::exp(-rate * kSeconds))) / rate,
              0.005 * sds.x());
}

}  // namespace
}  // namespace sortie::testing
