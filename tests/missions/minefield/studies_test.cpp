// Whole campaigns, against figures from an independent implementation of the same model.

#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <sstream>

#include "host/config/json_text.hpp"
#include "host/study/bundled.hpp"
#include "tests/support/workloads.hpp"

namespace sortie::testing {
namespace {

Flown fly_fields(const std::string& name, std::uint64_t fields, std::string_view changes = "{}") {
  Json scenario = parse_json(bundled_study("minefield-" + name).text)["scenario"];
  scenario.merge_patch(parse_json(changes));
  return fly(study_of("minefield", scenario.dump(), fields));
}

struct Figure {
  double value, se;
};

/// Three standard errors of the difference.
double leeway(const Flown& flown, const std::string& metric, Figure known) {
  return 3 * std::hypot(flown.se(metric), known.se);
}

void expect_mean(const Flown& flown, const std::string& metric, Figure known) {
  EXPECT_NEAR(flown.mean(metric), known.value, leeway(flown, metric, known)) << metric;
}

struct KnownStudy {
  const char* name;
  Figure recovered, coverage_plug_in, area;
  double least_coverage;
  Figure spacing_rmse, turn_rmse;
};

constexpr auto kKnownStudies = std::to_array<KnownStudy>({
    {"paper", {0.996, 0.003}, {0.917, 0.004}, {0.197, 0.005}, 0.94, {0.035, 0.001}, {0.22, 0.01}},
    {"hard", {0.978, 0.007}, {0.897, 0.004}, {0.483, 0.007}, 0.94, {0.074, 0.003}, {0.50, 0.02}},
    {"clutter", {0.994, 0.003}, {0.911, 0.004}, {0.209, 0.006}, 0.94, {0.035, 0.001}, {0.22, 0.01}},
    {"stagger", {0.994, 0.003}, {0.918, 0.003}, {0.222, 0.006}, 0.94, {0.035, 0.001}, {0.22, 0.01}},
    {"interior",
     {0.970, 0.008},
     {0.722, 0.006},
     {0.240, 0.007},
     0.92,
     {0.037, 0.001},
     {0.32, 0.02}},
});

using MinefieldStudy = ::testing::TestWithParam<KnownStudy>;

TEST_P(MinefieldStudy, MeetsItsKnownFigures) {
  constexpr int kFields = 600;
  const KnownStudy& known = GetParam();
  const Flown flown = fly_fields(known.name, kFields);
  EXPECT_GE(flown.mean("recovered"),
            known.recovered.value - leeway(flown, "recovered", known.recovered));
  EXPECT_LE(flown.mean("area_to_95"), known.area.value + leeway(flown, "area_to_95", known.area));
  EXPECT_GE(flown.mean("likelihood_reached"), 0.99);
  EXPECT_GE(flown.mean("coverage"), known.least_coverage);
  EXPECT_LE(flown.mean("coverage"), 0.96);
  expect_mean(flown, "coverage_plug_in", known.coverage_plug_in);
  expect_mean(flown, "coverage_true_parameters", {.value = 0.949, .se = 0.002});

  for (const auto& [metric, rmse] :
       {std::pair{"error_spacing", known.spacing_rmse}, {"error_turn_deg", known.turn_rmse}}) {
    const double own_se = rmse.value / std::sqrt(2 * kFields);
    EXPECT_NEAR(flown.figures(metric)["rmse"], rmse.value, 3 * std::hypot(own_se, rmse.se))
        << metric;
  }
  for (const char* metric :
       {"error_row_spacing", "error_shift", "error_heading_deg", "error_origin_x"})
    EXPECT_NEAR(flown.mean(metric), 0, 4 * flown.se(metric)) << metric;
}

INSTANTIATE_TEST_SUITE_P(All, MinefieldStudy, ::testing::ValuesIn(kKnownStudies), kNameOfParameter);

TEST(MinefieldMap, NeedsTheMixtureWhereTheFirstColumnIsUnseen) {
  const Flown single = fly_fields("interior", 200, R"({"map": {"uncertainty": "laplace"}})");
  expect_mean(single, "coverage", {.value = 0.833, .se = 0.006});
  expect_mean(single, "area_to_95", {.value = 0.714, .se = 0.017});
  expect_mean(single, "first_column_exact", {.value = 0.216, .se = 0.019});
}

TEST(MinefieldWithoutDrift, LosesTheDirectionAndMostMines) {
  const Flown flown = fly_fields(
      "paper", 300, R"({"fit": {"model": "no-drift"}, "map": {"uncertainty": "plug-in"}})");
  EXPECT_GE(flown.mean("likelihood_reached"), 0.99);
  // Only the drift tells which way a row was laid.
  EXPECT_GT(flown.mean("reversed"), 0.1);
  EXPECT_GT(flown.mean("recovered") + flown.mean("reversed"), 0.9);
  EXPECT_GT(flown.mean("area_to_95"), 0.85);
  EXPECT_LT(flown.mean("coverage"), 0.4);
}

TEST(MinefieldFigure4, EllipsesHoldTheExactRows) {
  constexpr int kFields = 10000;
  constexpr int kRows = 5;
  const Flown flown = fly_fields("figure-4", kFields,
                                 R"({"survey": {"detection_probability": 0}, "map": {"cell": 2}})");
  for (const auto& [step, known] :
       {std::pair{1, 0.950}, {5, 0.950}, {10, 0.944}, {15, 0.943}, {20, 0.945}, {30, 0.948}}) {
    const std::string start =
        "0,model_coverage," + std::to_string(step) + "," + std::to_string(kFields) + ",";
    const std::size_t at = flown.curves.find(start);
    ASSERT_NE(at, std::string::npos) << step;
    EXPECT_NEAR(std::stod(flown.curves.substr(at + start.size())), known,
                3.5 * std::sqrt(known * (1 - known) / (kFields * kRows)))
        << step;
  }
}

TEST(MinefieldFigure4, IsFittedThoughItsRowsCurlAndItsPlacementIsExact) {
  const Flown flown = fly_fields("figure-4", 200);
  EXPECT_GE(flown.mean("recovered"), 0.97);
  EXPECT_GE(flown.mean("likelihood_reached"), 0.97);
}

TEST(MinefieldSurvey, HasBinomialDetectionsAndPoissonClutter) {
  constexpr int kFields = 4000;
  // One row admits no fit, and these spacings no starts, so the fields fly fast.
  const Flown flown =
      fly(study_of("minefield", R"({"pattern": {"rows": 1, "columns": 10}, "map.cell": 50,
      "survey": {"window": [-500, -500, 500, 500], "detection_probability": 0.7, "clutter_density": 3e-6},
      "fit": {"min_spacing": 0.01, "max_spacing": 0.01, "heading_cells": 4}})",
                   kFields));
  const double variance = 10 * 0.7 * 0.3 + 3;
  EXPECT_NEAR(flown.mean("points"), 10 * 0.7 + 3, 4 * std::sqrt(variance / kFields));
  EXPECT_NEAR(flown.figures("points")["sd"], std::sqrt(variance),
              4 * std::sqrt(variance / (2 * kFields)));
}

}  // namespace
}  // namespace sortie::testing
