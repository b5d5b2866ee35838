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
    const Draft& draft = workshop.draft(given.survey, given.fit);
    const Likelihoods terms = likelihoods(draft, workshop.row_terms<double>());
    EXPECT_NEAR(terms.of_all_rows, known["log_likelihood"], kExact);
    EXPECT_NEAR(terms.gaussian, known["terms"]["gaussian"], kExact);
    EXPECT_NEAR(terms.undetected, known["terms"]["undetected"], kExact);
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
    const Draft& draft = workshop.draft(survey, truth);
    const RowResults<double> terms = workshop.row_terms<double>();
    for (int row = 0; row < truth.pattern.rows; ++row) {
      const DenseRow dense(survey, truth, row);
      EXPECT_NEAR(terms.of(draft, kRowGaussian)[row], dense.log_density(), kExact);
      expect_row_near(forecast, row, dense, Matrix<kParameters>::Zero(), kExact);
    }
  }
}

TEST(MinefieldRecursion, GivesTheDenseLaplaceCovariances) {
  Workshop workshop(kVariedFields);
  for (int mission = 0; mission < 50; ++mission) {
    const Field& field = workshop.lay(mission);
    const Draft& draft = workshop.draft(field.survey, field.truth);
    ASSERT_NE(solve_patterns<double>(SoloTeam(), workshop.drafts(), Workshop::kFirst, 1e-20), 0);
    const Fit fit = draft.fit;
    const Information information = draft.information;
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

/// What the search loses by working in floats, against kLeastGain and the patterns' standard
/// errors.
TEST(MinefieldInSinglePrecision, HasTheLikelihoodsAndPatternsOfDouble) {
  Workshop workshop(kVariedFields);
  for (int mission = 0; mission < 200; ++mission) {
    const Field& field = workshop.lay(mission);
    const Draft& draft = workshop.draft(field.survey, field.truth);
    const double rough = likelihoods(draft, workshop.row_terms<float>()).of_all_rows;
    EXPECT_NEAR(rough, likelihoods(draft, workshop.row_terms<double>()).of_all_rows,
                2 * kLeastGain);

    ASSERT_NE(solve_patterns<float>(SoloTeam(), workshop.drafts(), Workshop::kFirst, 1e-4), 0);
    const double step_left = step_pattern(
        workshop.drafts()[0],
        normal_equations(draft, row_sums<double>(SoloTeam(), workshop.drafts(), Workshop::kFirst)));
    EXPECT_GE(step_left, 0);
    EXPECT_LT(step_left, 1e-4);  // A hundredth of a standard error, squared.
  }
}

}  // namespace
}  // namespace sortie::minefield
