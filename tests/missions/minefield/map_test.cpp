// The density map, and the expected count in a region.

#include <gtest/gtest.h>

#include <cmath>

#include "tests/missions/minefield/expected_count.hpp"
#include "tests/missions/minefield/workshop.hpp"

namespace sortie::minefield {
namespace {

TEST(MinefieldMass, OfAQuadrantFollowsTheCorrelation) {
  for (const double correlation : {-0.999, -0.5, 0.0, 0.8}) {
    Gaussian law{.mean = {3, -2}, .covariance = Vec(4, 9).asDiagonal()};
    law.covariance(0, 1) = law.covariance(1, 0) = 6 * correlation;
    EXPECT_NEAR(mass_in(region_of({.low = law.mean, .high = {500, 500}}), law),
                0.25 + std::asin(correlation) / (2 * math::kPi), 1e-12);
  }
}

TEST(MinefieldExpectedCount, AddsUpOverConcaveRegionsAndHoles) {
  testing::Workshop workshop(R"({"pattern": {"heading_deg": 30, "origin": [0, 0]}})");
  const Field& field = workshop.lay(0);
  const auto slots = testing::own_slots(workshop.predict(field.survey, field.truth));
  const auto count = [&](const Region& region) {
    return testing::expected_in(field.survey, slots, region);
  };

  const Region all = region_of({.low = {-300, -300}, .high = {300, 300}});
  EXPECT_NEAR(count(all), field.mine_count() - field.survey.count, 1e-9);

  // An L that straddles the window's edge, drawn clockwise.
  const Ring bent{{0, 0}, {0, 40}, {12, 40}, {12, 15}, {45, 15}, {45, 0}};
  const double in_bent = count({{.outline = bent}});
  EXPECT_GT(in_bent, 3);
  EXPECT_NEAR(in_bent,
              count(region_of({.low = {0, 0}, .high = {12, 40}})) +
                  count(region_of({.low = {12, 0}, .high = {45, 15}})),
              1e-9);
  EXPECT_NEAR(count({{.outline = all[0].outline, .holes = {bent}}}), count(all) - in_bent, 1e-9);
}

TEST(MinefieldDensity, IsTheSameOnAGridAndAddsUpToTheExpectedCount) {
  testing::Workshop workshop(
      R"({"pattern": {"heading_deg": 40, "origin": [0, 0]}, "survey.detection_probability": 0.6})");
  const Field& field = workshop.lay(0);
  const Forecast forecast = workshop.predict(field.survey, field.truth);
  constexpr int kSide = 700;
  constexpr double kCell = 0.07;
  std::vector<std::int32_t> words(kSide * kSide + kMostLanes);
  const DensityGrid grid{.first_centre = {2, -4},
                         .along = unit(0.3),
                         .cell = kCell,
                         .width = kSide,
                         .height = kSide,
                         .words = words.data()};
  paint(SoloTeam(), grid, forecast, 1, 0, forecast.size());

  double sum = 0;
  for (int cell = 0; cell < grid.cells(); ++cell) {
    const double density = grid.density(field.survey, cell);
    sum += density * kCell * kCell;
    if (cell % 97 == 0) {
      ASSERT_NEAR(density, density_at(field.survey, forecast, grid.centre(cell)),
                  1e-3 * density + 1e-9);
    }
  }
  Ring outline;
  for (const Vec& corner : {Vec(0, 0), Vec(kSide, 0), Vec(kSide, kSide), Vec(0, kSide)})
    outline.emplace_back(grid.first_centre +
                         kCell * from_frame(grid.along, corner - Vec(0.5, 0.5)));
  const double expected = testing::expected_in(
      field.survey, {forecast.slots, forecast.slots + forecast.size()}, {{.outline = outline}});
  EXPECT_GT(expected, 20);
  EXPECT_NEAR(sum, expected, 0.003 * expected);  // The window's edge cuts cells.
}

TEST(MinefieldForecast, DoubtsAFurtherRowAsFarAsTheSurveyWouldHaveSeenIt) {
  // The window reaches over where two more rows would begin on the left, and none on the right.
  testing::Workshop workshop(R"({"noise": {"step": 0, "turn_deg": 0},
      "pattern": {"heading_deg": 0, "origin": [0, 0], "spacing": 5, "row_spacing": 6, "shift": 1, "turn_deg": 0, "rows": 3},
      "survey": {"window": [-2, -3, 8, 27], "detection_probability": 0.5}})");
  const Field& field = workshop.lay(0);
  const Forecast forecast = workshop.predict(field.survey, field.truth);
  const auto at_least_one = [](double a, double b) {
    const double more = a * (1 + b * (1 + 0.8 * (1 + 0.8)));
    return more / (1 + more);
  };
  EXPECT_NEAR(forecast.at(-1, 0).presence, at_least_one(0.8, 0.8), 1e-9);
  EXPECT_NEAR(forecast.at(3, 0).presence, at_least_one(0.8 * 0.25, 0.8 * 0.25), 1e-9);
}

}  // namespace
}  // namespace sortie::minefield
