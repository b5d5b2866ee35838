#include <cmath>
#include <numbers>
#include <ranges>

#include "tests/missions/area/scenarios.hpp"

namespace sortie::testing {
namespace {

constexpr std::string_view kLump =
    R"({"objects": {"prior": {"centre": [0, 0], "sigma": 300}}, "sensor": {"sweep_width": 60},
    "vehicle": {"start": [0, 0], "max_distance": 6000}, "policy": {"name": "optimized"}})";

TEST(AreaPlanner, ComesNearItsBound) {
  const Flown flown = fly_area(kLump);
  const double swept = 60 * 6000 + std::numbers::pi * 30 * 30;
  EXPECT_NEAR(flown.mean("success_bound"),
              1 - std::exp(-swept / (2 * std::numbers::pi * 300 * 300)), 1e-3);
  EXPECT_GT(flown.mean("success"), 0.96 * flown.mean("success_bound"));
  EXPECT_LT(flown.mean("success"), flown.mean("success_bound") + 4 * flown.se("success"));
  EXPECT_LE(flown.mean("distance"), 6000 + 1e-6);
}

TEST(AreaPlanner, GivesRoutesThatDoTheSameAsWaypoints) {
  const std::string fleet =
      R"({"sensor": {"sideways": true}, "vehicle": {"count": 2, "start": [[900, 0], [0, -700]], "navigation_error": 5})";
  Json lines = Json::array();
  for (const area::Line& line : search_of(kLump, fleet + "}").lines) {
    Json& points = lines.emplace_back();
    for (const Vec& point : line.points()) points.push_back({point.x(), point.y()});
  }
  EXPECT_EQ(lines[1][0], Json({0, -700}));
  const Flown followed = fly_area(
      kLump, fleet + R"(, "policy": {"name": "waypoints", "waypoints": )" + lines.dump() + "}}");
  EXPECT_NEAR(fly_area(kLump, fleet + "}").mean("success"), followed.mean("success"), 1e-6);
}

TEST(AreaPlanner, HonoursTheTurnRadius) {
  for (const int radius : {20, 100}) {
    const Polyline points = search_of(kLump, Json{{"vehicle", {{"turn_radius", radius}}}}.dump())
                                .lines.front()
                                .points();
    for (const auto [first, second, third] :
         points | std::views::take(points.size() - 1) | std::views::adjacent<3>) {
      const double curvature =
          2 * std::abs(left(second - first).dot(third - first)) /
          ((second - first).norm() * (third - second).norm() * (third - first).norm());
      EXPECT_LT(curvature * radius, 1.01);
      EXPECT_GT((second - first).normalized().dot((third - second).normalized()), std::cos(0.21));
    }
  }
}

TEST(AreaPlanner, CrowdsTheLanesOfAWeakSensor) {
  const std::string weak =
      R"({"sensor": {"sweep_width": null, "curve": [[30, 0.15]]}, "vehicle": {"max_distance": 200000})";
  EXPECT_GT(
      fly_area(kLump, weak + "}", 20'000).mean("success"),
      fly_area(kLump, weak + R"(, "policy": {"name": "spiral"}})", 20'000).mean("success") + 0.05);
}

TEST(AreaPlanner, KeepsOut) {
  const area::Search search =
      search_of(kLump, R"({"area.keep_out": [[50, -100], [250, -100], [250, 200], [50, 200]]})");
  EXPECT_FALSE(enters(search.lines, {.low = {50, -100}, .high = {250, 200}}));
}

TEST(AreaPlanner, BeatsTheExpandingSquareOnADriftingRaft) {
  Study study = Study::load("drifting-raft");
  study.set("missions", 50'000);
  const Flown flown = fly_without_records(study);
  EXPECT_GT(flown.mean("success", 2), flown.mean("success", 0) + 0.05);
}

}  // namespace
}  // namespace sortie::testing
