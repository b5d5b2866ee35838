// The search, on single surveys.

#include <gtest/gtest.h>

#include <functional>

#include "tests/missions/minefield/workshop.hpp"

namespace sortie::minefield {
namespace {

using testing::Workshop;

std::vector<Vec> slots_of(const Pattern& pattern) {
  std::vector<ArcPoint> arc(pattern.columns);
  trace_arc(pattern, pattern.columns, arc.data());
  std::vector<Vec> slots;
  for (int row = 0; row < pattern.rows; ++row) {
    for (int column = 0; column < pattern.columns; ++column)
      slots.push_back(pattern.slot(row, column, arc.data()));
  }
  return slots;
}

/// Every slot of the fit to the moved survey must lie within a millimetre of the moved fit's.
void expect_fit_to_follow(const std::function<Vec(const Vec&)>& move) {
  Workshop workshop(R"({"survey.clutter_density": {"uniform": [0, 0.003]}})");
  for (int mission = 0; mission < 25; ++mission) {
    Survey survey = workshop.lay(mission).survey;
    const std::vector<Vec> slots = slots_of(workshop.fit(survey).value().pattern);

    std::vector<Vec> points(survey.points, survey.points + survey.count);
    std::ranges::transform(points, points.begin(), move);
    survey.points = points.data();
    const Vec corner = move(survey.window.high);
    survey.window = Window::at(move(survey.window.low));
    survey.window.take_in(corner);
    const std::vector<Vec> moved = slots_of(workshop.fit(survey).value().pattern);

    ASSERT_EQ(moved.size(), slots.size()) << mission;
    for (std::size_t slot = 0; slot < slots.size(); ++slot)
      ASSERT_LT((moved[slot] - move(slots[slot])).norm(), 1e-3) << mission;
  }
}

TEST(MinefieldFit, FollowsAShiftOfTenThousandKilometres) {
  expect_fit_to_follow([](const Vec& point) -> Vec { return point + Vec(1e7, -9'876'543.21); });
}

TEST(MinefieldFit, FollowsARightAngle) {
  expect_fit_to_follow([](const Vec& point) { return left(point); });
}

TEST(MinefieldFit, IsNoneForPointsThatMakeNoPattern) {
  Workshop workshop("{}");
  Survey survey = workshop.lay(0).survey;
  survey.window = {.low = {-1, -1}, .high = {30, 30}};
  const std::vector<std::vector<Vec>> surveys{{},
                                              {{0, 0}},
                                              {{0, 0}, {5, 0}},
                                              {{0, 0}, {0, 0}, {0, 0}, {0, 0}},
                                              {{0, 0}, {0.5, 0}, {0, 0.5}, {0.5, 0.5}}};
  for (const std::vector<Vec>& points : surveys) {
    survey.points = points.data();
    survey.count = static_cast<int>(points.size());
    EXPECT_FALSE(workshop.fit(survey).has_value()) << points.size() << " points";
  }
}

TEST(MinefieldLabels, FollowARowThatDriftsPastItsNeighbours) {
  Workshop workshop(R"({"pattern.columns": 15, "survey.columns": 15})");
  int drifted = 0;
  int right = 0;
  for (int mission = 0; mission < 200; ++mission) {
    const Field& field = workshop.lay(mission);
    const Pattern& pattern = field.truth.pattern;
    const std::vector<Vec> slots = slots_of(pattern);
    const Problem problem = workshop.memory().fit.problem(workshop.settings());
    const Draft& draft = workshop.draft(field.survey, field.truth);
    draft.fit.clear_labels();
    ASSERT_TRUE(offer_to_all_rows(problem, draft));
    label_points(SoloTeam(), problem, Workshop::kFirst);
    for (int point = 0; point < draft.fit.points; ++point) {
      const Label truth = field.truth.labels[point];
      const Vec drift =
          field.survey.points[point] - slots[truth.row * pattern.columns + truth.column];
      if (drift.norm() < std::min(pattern.spacing, pattern.row_spacing) / 2) continue;
      ++drifted;
      right += static_cast<int>(draft.fit.labels[point] == truth);
    }
  }
  // Labelling by the marginal ellipses alone gets 89% of these.
  EXPECT_GT(drifted, 1000);
  EXPECT_GT(right, 0.96 * drifted);
}

TEST(MinefieldFit, RecoversFieldsWhoseNoiseIsTooFineForFloats) {
  for (const char* scenario :
       {R"({"noise": {"step": 0, "turn_deg": 0, "placement": 1e-6}})",
        R"({"noise": {"step": 0.15, "turn_deg": 0, "placement": 2e-5}})",
        R"({"noise": {"step": 0.001, "turn_deg": 0.01, "placement": 0.001, "gap": 0.2}})"}) {
    const testing::Flown flown = testing::fly(testing::study_of("minefield", scenario, 40));
    EXPECT_GE(flown.mean("recovered"), 0.95) << scenario;
    EXPECT_NEAR(flown.mean("coverage"), 0.95, 4 * flown.se("coverage")) << scenario;
  }
}

TEST(RoughSurvey, FindsEveryPointInABox) {
  Workshop workshop(R"({"survey.clutter_density": 0.02})");
  for (int mission = 0; mission < 20; ++mission) {
    const Survey& survey = workshop.lay(mission).survey;
    const RoughSurvey& rough = workshop.drafts().rough;
    rough.build(SoloTeam(), survey);
    const Pair<float> centre = rough.points()[0] + Pair<float>{3, -2};
    const Pair<float> half{1.0F + to_float(mission), 21.0F - to_float(mission)};
    std::vector<int> visits(survey.count);
    rough.for_each_near(true, centre, half,
                        [&](bool, Pair<float>, const auto& point_of) { ++visits[point_of()]; });
    for (int point = 0; point < survey.count; ++point) {
      const Pair<float> offset = rough.points()[point] - centre;
      EXPECT_GE(visits[point],
                std::abs(offset.x) <= half.x && std::abs(offset.y) <= half.y ? 1 : 0);
      EXPECT_LE(visits[point], 1);
    }
  }
}

TEST(MinefieldFit, SpreadsOverThousandsOfPoints) {
  for (const char* size : {R"("rows": 45, "columns": 55)", R"("rows": 200, "columns": 12)",
                           R"("rows": 12, "columns": 200)"}) {
    const std::string scenario =
        std::string(R"({"noise": {"step": 0.05, "turn_deg": 0.02}, "survey.columns": 200,
        "fit.polish_sweeps": 0, "map.cell": 4, "pattern": {"turn_deg": 0.01, )") +
        size + "}}";
    const testing::Flown flown = testing::fly(testing::study_of("minefield", scenario, 1));
    EXPECT_GT(flown.mean("points"), 2000) << size;
    EXPECT_EQ(flown.mean("recovered"), 1) << size;
    EXPECT_EQ(flown.mean("likelihood_reached"), 1) << size;
  }
}

}  // namespace
}  // namespace sortie::minefield
