#include <cmath>
#include <numbers>
#include <random>

#include "tests/missions/area/scenarios.hpp"

namespace sortie::testing {
namespace {

using ::testing::HasSubstr;

constexpr std::string_view kField =
    R"({"area": {"width": 1000, "height": 500}, "sensor": {"sweep_width": 100}})";

TEST(AreaRoutes, HaveTheLengthsOfTheirPatterns) {
  const auto distance = [](std::string_view changes) {
    return search_of(kField, changes).distance();
  };
  EXPECT_EQ(distance("{}"), 5 * 1000 + 4 * 100);
  EXPECT_EQ(distance(R"({"policy.heading_deg": 0})"), 10 * 500 + 9 * 100);
  EXPECT_EQ(distance(R"({"vehicle": {"count": 2, "start": [0, 0]}})"),
            5 * 1000 + 3 * 100 + 450 + 150);
  EXPECT_DOUBLE_EQ(distance(R"({"vehicle.turn_radius": 40})"),
                   5000 + 4 * (100 + (std::numbers::pi - 2) * 40));
  EXPECT_NEAR(distance(R"({"vehicle.turn_radius": 80})"),
              5000 + 4 * 80 * (std::numbers::pi + 4 * std::acos(260.0 / 320)), 1e-9);
  EXPECT_EQ(distance(R"({"policy": {"name": "expanding-square", "radius": 150}})"),
            2 * (100 + 200 + 300));
  EXPECT_DOUBLE_EQ(distance(R"({"policy": {"name": "sector", "radius": 300}})"), 9 * 300);
  EXPECT_NEAR(distance(R"({"policy": {"name": "spiral", "radius": 2000}})"),
              std::numbers::pi * 2000 * 2000 / 100, 70);
  EXPECT_DOUBLE_EQ(
      distance(R"({"policy.repeats": 3, "vehicle": {"max_distance": "12 km", "count": 2}})"),
      12'000);
}

TEST(AreaRoutes, TurnToTheRightFromTheLeftmostLane) {
  EXPECT_EQ(search_of(kField).lines.front().part(0, 1100).points(),
            (Polyline{{0, 450}, {1000, 450}, {1000, 350}}));
  EXPECT_EQ(search_of(kField, R"({"policy.name": "expanding-square"})")
                .lines.front()
                .part(0, 400)
                .points(),
            (Polyline{{500, 250}, {500, 350}, {600, 350}, {600, 150}}));
}

TEST(AreaRoutes, GoRoundAKeepOutByTheShortestWay) {
  const area::Search search =
      search_of(kField, R"({"area": {"keep_out": [[400, 0], [600, 0], [600, 300], [400, 300]]},
      "vehicle.start": [0, 0], "policy": {"name": "waypoints", "waypoints": [[1000, 600], [1000, 700]]}})");
  EXPECT_NEAR(search.distance(), 500 + std::hypot(600, 300) + 100, 0.1);
}

TEST(AreaRoutes, NeverEnterKeepOuts) {
  std::mt19937 random(3);  // NOLINT(bugprone-random-generator-seed)
  for (int trial = 0; trial < 40; ++trial) {
    std::vector<Window> boxes;
    Json rings = Json::array();
    for (int each = 0; each < 3; ++each) {
      const Vec low(300 * each + random() % 200, random() % 400);
      const Vec high = low + Vec(30 + random() % 200, 30 + random() % 300);
      boxes.push_back({.low = low, .high = high});
      rings.push_back(
          {{low.x(), low.y()}, {high.x(), low.y()}, {high.x(), high.y()}, {low.x(), high.y()}});
    }
    const Json changes{
        {"area", {{"keep_out", rings}}},
        {"vehicle", {{"start", {-50, -50}}, {"count", 1 + trial % 3}}},
        {"policy",
         {{"name", trial % 4 == 0 ? "spiral" : "lawnmower"}, {"heading_deg", 15 * trial % 360}}}};
    const area::Lines lines = search_of(kField, changes.dump()).lines;
    for (const Window& box : boxes) EXPECT_FALSE(enters(lines, box.padded(-1e-3))) << changes;
  }
}

TEST(AreaRoutes, ThatCannotBeFlownAreRefusedByName) {
  const auto complaint = [](std::string_view changes) {
    return complaint_of([&] { search_of(kField, changes); });
  };
  const std::string walls =
      R"("area": {"keep_out": [[[-90, -90], [-10, -90], [-10, -80], [-90, -80]], [[-90, -20], [-10, -20], [-10, -10], [-90, -10]],
      [[-90, -90], [-80, -90], [-80, -10], [-90, -10]], [[-20, -90], [-10, -90], [-10, -10], [-20, -10]]]})";
  EXPECT_THAT(complaint("{" + walls + R"(, "vehicle.start": [-50, -50]})"),
              HasSubstr("area.keep_out walls off [-50, -50]"));
  EXPECT_THAT(
      complaint(
          "{" + walls +
          R"(, "vehicle": {"start": [-50, -50], "max_seconds": 900}, "policy.name": "optimized"})"),
      HasSubstr("area.keep_out walls off"));
  EXPECT_THAT(complaint("{" + walls + R"(, "vehicle.start": [-85, -50]})"),
              HasSubstr("vehicle.start has [-85, -50], which lies in area.keep_out"));
  EXPECT_THAT(
      complaint(R"({"area": {"keep_out": [[-9, -9], [1009, -9], [1009, 509], [-9, 509]]}})"),
      HasSubstr("covers every lane"));
  EXPECT_THAT(complaint(R"({"policy.name": "optimized"})"), HasSubstr("needs a budget"));
  EXPECT_THAT(complaint(R"({"policy.name": "expanding-square", "vehicle.count": 2})"),
              HasSubstr("for one vehicle"));
  EXPECT_THAT(complaint(R"({"policy.spacing": 0.001})"), HasSubstr("give a wider policy.spacing"));
}

}  // namespace
}  // namespace sortie::testing
