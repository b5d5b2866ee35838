// The routes of sweeps and waypoints, over ground of any shape.

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <cmath>
#include <random>

#include "host/config/json_text.hpp"
#include "kernels/missions/search/kernel.hpp"
#include "tests/support/flying.hpp"

namespace sortie::testing {
namespace {

using ::testing::Each;
using Shape = std::function<bool(int x, int y)>;

Study study_over(int width, int height, const Shape& inside, Json scenario) {
  scenario["decision.classify"] = false;
  return study_on_raster(
      width, height, [&](int x, int y) { return inside(x, y) ? 0.05 : NAN; }, scenario, 1);
}

/// Flies exactly as many steps as the longest route has.
double unsearched_after_a_pass(int width, int height, const Shape& inside, Json scenario) {
  scenario["search_sensor.peak_accuracy"] = 0.6;
  const Plan plan = study_over(width, height, inside, scenario).plan_for(0);
  const search::Params& params = plan.kernel.get<search::Kernel<LogOdds>>().params;
  const std::byte* tables = plan.tables.bytes().data();
  double most = 0;
  for (const search::Sector& sector :
       std::span(params.vehicle.sectors.in(tables), params.vehicle.count)) {
    const search::RoutePoint* route = params.policy.routes.in(tables) + sector.first_point;
    double steps = 1;
    for (int index = 1; index < sector.points; ++index)
      steps += std::max(
          std::ceil(search::in_cells(route[index].along - route[index - 1].along) / sector.stride -
                    1e-4),
          1.0);
    most = std::max(most, steps);
  }
  scenario["vehicle.max_steps"] = most;
  return fly(study_over(width, height, inside, scenario)).mean("unsearched_fraction");
}

/// With a sensor that settles a cell in one look, and a swath of 5 cells.
double distance_to_cover(int width, int height, const Shape& inside, Json scenario) {
  scenario["search_sensor.curve"] = Json::parse("[[2.5, 1, 0]]");
  scenario["vehicle.max_speed"] = 1;
  const Flown flown = fly(study_over(width, height, inside, scenario));
  EXPECT_EQ(flown.mean("completed"), 1);
  return flown.mean("distance");
}

bool everywhere(int /*x*/, int /*y*/) { return true; }

TEST(Sweeps, CoverEveryCellOfAnyRectangleInOnePass) {
  std::mt19937 random(7);
  const auto from = [&](double low, double high) {
    return std::uniform_real_distribution(low, high)(random);
  };
  for (const char* policy : {"lawnmower", "spiral"}) {
    for (int trial = 0; trial < 60; ++trial) {
      const double range = std::exp(from(-1.2, 2.5));
      Json scenario{{"policy.name", policy}, {"search_sensor.range", range}};
      if (trial % 3 > 0) scenario["vehicle.max_speed"] = std::exp(from(-1, 3));
      if (trial % 2 > 0)
        scenario["policy.spacing"] = std::max(2 * std::ceil(range) - (trial < 30 ? 1 : 2), 1.0);
      const int width = 1 + static_cast<int>(random() % 50);
      const int height = 1 + static_cast<int>(random() % 50);
      EXPECT_EQ(unsearched_after_a_pass(width, height, everywhere, scenario), 0)
          << width << ' ' << height << scenario;
    }
  }
}

TEST(Sweeps, CoverEveryCellOfAnyShapeAtAnyHeadingInOnePass) {
  std::mt19937 random(8);
  const auto from = [&](double low, double high) {
    return std::uniform_real_distribution(low, high)(random);
  };
  for (int trial = 0; trial < 300; ++trial) {
    // Waves give bays, holes and islands.
    const std::array waves{from(-0.3, 0.3), from(-0.3, 0.3), from(-0.3, 0.3), from(-0.3, 0.3),
                           from(-1, 1.2)};
    const Shape inside = [&](int x, int y) {
      return (y == 0 && x < 3) ||
             std::sin(waves[0] * x + waves[1] * y) + std::sin(waves[2] * x + waves[3] * y) >
                 waves[4];
    };
    Json scenario{{"policy.name", trial % 2 == 0 ? "lawnmower" : "spiral"},
                  {"search_sensor.range", from(1, 7)},
                  {"vehicle.count", 1 + trial % 3}};
    if (trial % 5 > 1) scenario["policy.heading_deg"] = from(-360, 360);
    if (trial % 7 > 1) scenario["vehicle.max_speed"] = std::exp(from(-1, 3));
    const int width = 3 + static_cast<int>(random() % 60);
    const int height = 1 + static_cast<int>(random() % 60);
    EXPECT_EQ(unsearched_after_a_pass(width, height, inside, scenario), 0) << trial << scenario;
  }
}

TEST(Routes, AreTheSameWithinABorderOfNoData) {
  const Shape padded = [](int x, int y) { return x >= 31 && x < 55 && y >= 9 && y < 24; };
  for (const char* policy : {"lawnmower", "spiral", "random"}) {
    for (const int vehicles : {1, 3}) {
      const Json scenario{{"policy.name", policy}, {"vehicle.count", vehicles}};
      const double cropped = distance_to_cover(24, 15, everywhere, scenario);
      EXPECT_NEAR(distance_to_cover(70, 90, padded, scenario), cropped, 1e-6) << scenario;
    }
  }
  // Three lanes of 23 cells, and two turns of 5, less the end of the last lane.
  EXPECT_NEAR(distance_to_cover(70, 90, padded, {{"policy.name", "lawnmower"}}), 3 * 23 + 2 * 5, 2);
}

TEST(Sweeps, RunAlongAStripAtAnyAngleUnlessTheHeadingIsGiven) {
  for (const double degrees : {7.0, 38.0, 115.0}) {
    const double angle = degrees * std::numbers::pi / 180;
    const Shape strip = [&](int x, int y) {
      const double along = (x - 70) * std::cos(angle) + (y - 70) * std::sin(angle);
      return std::abs(along) < 60 &&
             std::abs((y - 70) * std::cos(angle) - (x - 70) * std::sin(angle)) < 4;
    };
    for (const char* policy : {"lawnmower", "spiral"})
      EXPECT_LT(distance_to_cover(140, 140, strip, {{"policy.name", policy}}), 2 * 120 + 10)
          << degrees;
    EXPECT_GT(
        distance_to_cover(140, 140, strip,
                          {{"policy.name", "lawnmower"}, {"policy.heading_deg", degrees + 90}}),
        280);
  }
}

TEST(Sweeps, FinishOneIslandBeforeTheNext) {
  const Shape islands = [](int x, int /*y*/) { return x < 30 || x >= 170; };
  const double one = distance_to_cover(30, 30, everywhere, {{"policy.name", "lawnmower"}});
  for (const char* policy : {"lawnmower", "spiral"})
    EXPECT_LT(
        distance_to_cover(200, 30, islands, {{"policy.name", policy}, {"policy.heading_deg", 0}}),
        2.3 * one + 170);
}

TEST(Routes, ShowEveryCellToASensorThatIsBlindStraightDown) {
  for (const char* policy : {"lawnmower", "spiral", "random"}) {
    for (const int side : {1, 3, 24}) {
      for (const double speed : {0.7, 4.0, 7.5, 20.0}) {
        const Json scenario{
            {"policy.name", policy},
            {"vehicle.max_speed", speed},
            {"vehicle.max_steps", 5000},
            {"search_sensor.curve", Json::parse("[[2, 0, 0], [2.01, 1, 0], [6, 1, 0]]")}};
        const Shape patch = [&](int x, int y) {
          return x >= 6 && y >= 2 && x < 6 + side && y < 2 + side;
        };
        EXPECT_EQ(fly(study_over(30, 30, patch, scenario)).mean("completed"), 1)
            << side << scenario;
      }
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

TEST(RandomPolicy, StartsOnEachCellOfTheDomainAlike) {
  // One look, which sees the cell underneath alone. Only the 6 cells of the first row hold objects.
  const auto cell = [](int x, int y) {
    const double prior = y == 0 ? 0.5 : 0;
    return x % 7 < 3 - y ? prior : NAN;
  };
  const Flown flown = fly(study_on_raster(
      10, 3, cell,
      parse_json(
          R"({"policy.name": "random", "search_sensor.curve": [[0, 1, 0]], "vehicle.max_steps": 1})"),
      20'000));
  EXPECT_EQ(flown.mean("observations"), 1);
  EXPECT_NEAR(flown.mean("expected_misses"), 0.5 * (6 - 6.0 / 12), 4 * flown.se("expected_misses"));
}

Flown fly_path(const Json& path, Json vehicle, std::uint64_t missions = 3) {
  const Json scenario{
      {"policy", {{"name", "waypoints"}, {"waypoints", path.is_array() ? path : Json("path")}}},
      {"search_sensor.curve", Json::parse("[[1.7, 0.3, 0]]")},
      {"decision.classify", false},
      {"vehicle", std::move(vehicle)}};
  return fly(Study({{"mission", "search"}, {"missions", missions}, {"scenario", scenario}},
                   {{"path", std::make_shared<const InputFile>(path.dump())}}));
}

TEST(Waypoints, AreFlownOnceAndADiagonalCostsItsLength) {
  for (const int vehicles : {1, 2}) {
    const Flown flown =
        fly_path(Json::parse("[[0, 0], [3, 4], [3, 9]]"), {{"count", vehicles}, {"max_speed", 1}});
    EXPECT_NEAR(flown.mean("distance"), 10, 1e-9);
    EXPECT_EQ(flown.mean("steps"), 1 + 10 / vehicles);
    EXPECT_EQ(flown.mean("completed"), 1);
  }
}

TEST(Waypoints, GiveTheSameMissionHoweverALineIsDigitised) {
  const Json vehicle{{"max_speed", 2.5}};
  const Flown plain = fly_path(Json::parse("[[0, 3], [19, 3], [19, 14]]"), vehicle, 50);
  EXPECT_EQ(plain.mean("steps"), 1 + 30 / 2.5);
  for (const double every : {0.1, 2.6}) {
    Json path = Json::array();
    for (int point = 0; point * every < 19; ++point) path.push_back({point * every, 3});
    for (const int y : {3, 3, 4, 14}) path.push_back({19, y});
    const Flown flown = fly_path(path, vehicle, 50);
    EXPECT_EQ(flown.mean("steps"), plain.mean("steps"));
    EXPECT_NEAR(flown.mean("distance"), 30, 1e-9);
    EXPECT_EQ(flown.column("misses"), plain.column("misses"));
  }
  const Flown cut = fly_path(Json::parse("[[0, 3], [19, 3], [19, 14]]"),
                             {{"max_speed", 2.5}, {"max_distance", 21}});
  EXPECT_EQ(cut.mean("distance"), 21);
  EXPECT_EQ(cut.mean("completed"), 0);
}

TEST(Waypoints, AreSharedOutByWholeLines) {
  const Json lines = Json::parse(R"({"type": "MultiLineString",
      "coordinates": [[[0, 0], [18, 0]], [[0, 10], [6, 10]], [[6, 12], [0, 12]]]})");
  const auto flown_by = [&](int vehicles) {
    const Flown flown = fly_path(lines, {{"count", vehicles}, {"max_speed", 1}});
    return std::pair{std::round(flown.mean("distance")), flown.mean("steps") - 1};
  };
  EXPECT_EQ(flown_by(2),
            std::pair(32.0, 18.0));  // One of them crosses the 2 m between the short lines.
  EXPECT_EQ(flown_by(3), std::pair(30.0, 18.0));
  EXPECT_EQ(flown_by(5), std::pair(30.0, 6.0));
}

}  // namespace
}  // namespace sortie::testing
