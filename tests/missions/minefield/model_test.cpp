// The likelihood and the predictions, against known cases and against dense linear algebra.

#include <gtest/gtest.h>

#include <fstream>

#include "tests/missions/minefield/dense.hpp"
#include "tests/missions/minefield/expected_count.hpp"
#include "tests/missions/minefield/workshop.hpp"

namespace sortie::minefield {
namespace {

using testing::DenseRow;
using testing::Workshop;

Vec vec_of(const Json& numbers, int first = 0) {
  return {numbers[first].get<double>(), numbers[first + 1].get<double>()};
}

Window window_of(const Json& edges) { return {.low = vec_of(edges), .high = vec_of(edges, 2)}; }

struct KnownCase {
  explicit KnownCase(const Json& known) {
    for (const Json& point : known["points"]) points.push_back(vec_of(point));
    for (const Json& label : known["labels"]) labels.push_back(Label::of(label[0], label[1]));
    const Json& params = known["params"];
    const auto number = [&](const char* section, const char* key) {
      return params[section][key].get<double>();
    };
    survey = {.window = window_of(params["survey"]["window"]),
              .noise = {.step = number("noise", "step"),
                        .turn = number("noise", "turn_deg") * math::kDegree,
                        .placement = number("noise", "placement")},
              .detection_probability = number("survey", "detection_probability"),
              .clutter_density = number("survey", "clutter_density"),
              .points = points.data(),
              .count = static_cast<int>(points.size())};
    fit = {.pattern = {.origin = vec_of(params["pattern"]["origin"]),
                       .heading = number("pattern", "heading_deg") * math::kDegree,
                       .spacing = number("pattern", "spacing"),
                       .row_spacing = number("pattern", "row_spacing"),
                       .shift = number("pattern", "shift"),
                       .turn = number("pattern", "turn_deg") * math::kDegree,
                       .rows = params["pattern"]["rows"],
                       .columns = params["pattern"]["columns"]},
           .log_likelihood = kNoFit,
           .labels = labels.data(),
           .points = survey.count};
  }

  std::vector<Vec> points;
  std::vector<Label> labels;
  Survey survey{};
  Fit fit{};
};

constexpr double kExact = 1e-9;

template <class Check>
void for_each_known_case(const Check& check) {
  const Json cases = Json::parse(
      std::ifstream(SORTIE_SOURCE_DIR "/tests/missions/minefield/known_cases.json"))["cases"];
  ASSERT_EQ(cases.size(), 7);
  Workshop workshop("{}");
  for (const Json& known : cases) {
    SCOPED_TRACE(known["name"]);
    check(workshop, KnownCase(known), known);
  }
}

TEST(MinefieldKnownCases, HaveTheirLikelihoods) {
  for_each_known_case([](Workshop& workshop, const KnownCase& given, const Json& known) {
    workshop.with_workspace([&](FitWorkspace& scratch) {
      EXPECT_NEAR(likelihoods(given.survey, given.fit, scratch).of_all_rows,
                  known["log_likelihood"], kExact);
      double gaussian = 0;
      double undetected = 0;
      for (int row = 0; row < given.fit.pattern.rows; ++row) {
        const RowTerms terms =
            row_terms(scratch.row(given.survey, given.fit.pattern, row), scratch);
        gaussian += terms.gaussian;
        undetected += terms.undetected;
      }
      EXPECT_NEAR(gaussian, known["terms"]["gaussian"], kExact);
      EXPECT_NEAR(undetected, known["terms"]["undetected"], kExact);
    });
  });
}

TEST(MinefieldKnownCases, HaveTheirPredictions) {
  for_each_known_case([](Workshop& workshop, const KnownCase& given, const Json& known) {
    const Forecast forecast = workshop.predict(given.survey, given.fit);
    for (const Json& expected : known["predictions"]) {
      const Prediction& slot = forecast.at(expected["row"], expected["column"]);
      EXPECT_LT((slot.mine.mean - vec_of(expected["mean"])).norm(), kExact);
      for (const int axis : {0, 1})
        EXPECT_LT((slot.mine.covariance.col(axis) - vec_of(expected["covariance"][axis])).norm(),
                  kExact);
      EXPECT_NEAR(slot.miss_chance, expected["p_undetected"], kExact);
    }
  });
}

TEST(MinefieldKnownCases, HaveTheirExpectedCounts) {
  for_each_known_case([](Workshop& workshop, const KnownCase& given, const Json& known) {
    const auto slots = testing::own_slots(workshop.predict(given.survey, given.fit));
    for (const Json& expected : known["expected_counts"]) {
      EXPECT_NEAR(testing::expected_in(given.survey, slots, region_of(window_of(expected["box"]))),
                  expected["count"], kExact);
    }
  });
}

constexpr std::string_view kVariedFields = R"({
    "pattern.turn_deg": {"uniform": [-10, 10]},
    "noise": {"step": {"uniform": [0, 0.4]}, "turn_deg": {"uniform": [0, 3]}, "placement": {"uniform": [0.05, 0.4]}},
    "survey": {"centre_column": {"uniform": [0, 9]}, "side": 9, "clutter_density": 0.002,
               "detection_probability": {"uniform": [0.5, 1]}}})";

void expect_row_near(const Forecast& forecast, int row, const DenseRow& dense,
                     const DenseRow::Matrix& of_pattern, double tolerance) {
  for (int column = 0; column < forecast.reach.columns; ++column) {
    const Gaussian* mine = forecast.ellipse(row, column);
    if (mine == nullptr) continue;
    const Gaussian expected = dense.slot(column, of_pattern);
    EXPECT_LT((mine->mean - expected.mean).norm(), kExact);
    EXPECT_LT((mine->covariance - expected.covariance).norm(),
              tolerance * expected.covariance.norm());
  }
}

TEST(MinefieldRecursion, EqualsTheDenseGaussian) {
  Workshop workshop(kVariedFields);
  for (int mission = 0; mission < 200; ++mission) {
    const Field& field = workshop.lay(mission);
    const Survey& survey = field.survey;
    const Fit& truth = field.truth;
    const Forecast forecast = workshop.predict(survey, truth);
    for (int row = 0; row < truth.pattern.rows; ++row) {
      const DenseRow dense(survey, truth, row);
      RowTerms terms{};
      workshop.with_workspace([&](FitWorkspace& scratch) {
        terms = row_terms(scratch.lone_row(survey, truth, row, 0, truth.pattern.columns, true),
                          scratch);
      });
      EXPECT_NEAR(terms.gaussian, dense.log_density(), kExact);
      expect_row_near(forecast, row, dense, Matrix<kParameters>::Zero(), kExact);
    }
  }
}

TEST(MinefieldRecursion, GivesTheDenseLaplaceCovariances) {
  Workshop workshop(kVariedFields);
  for (int mission = 0; mission < 50; ++mission) {
    const Field& field = workshop.lay(mission);
    Fit fit = field.truth;
    Information information;
    workshop.with_workspace([&](FitWorkspace& scratch) {
      ASSERT_TRUE(solve_pattern(field.survey, fit, scratch, 1e-20, information));
    });
    DenseRow::Matrix dense_information = field.survey.prior.precision.asDiagonal();
    for (int row = 0; row < fit.pattern.rows; ++row)
      dense_information += DenseRow(field.survey, fit, row).information();
    const DenseRow::Matrix of_pattern =
        Eigen::LLT<DenseRow::Matrix>(dense_information)
            .solve(DenseRow::Matrix::Identity(kParameters, kParameters));
    const Forecast forecast = workshop.predict(field.survey, fit, &information);
    // The dense Jacobian is a finite difference.
    for (int row = 0; row < fit.pattern.rows; ++row)
      expect_row_near(forecast, row, DenseRow(field.survey, fit, row), of_pattern, 1e-5);
  }
}

}  // namespace
}  // namespace sortie::minefield
