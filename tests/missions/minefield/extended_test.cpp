// The model's extensions, against one dense Gaussian over a whole field.

#include <gtest/gtest.h>

#include "host/io/geo/region.hpp"
#include "tests/missions/minefield/workshop.hpp"
// After the kernels, which set Eigen up.
#include <Eigen/Cholesky>

namespace sortie::minefield {
namespace {

constexpr const char* kLooseFields =
    R"({"pattern": {"rows": 5, "columns": 7, "shear": 0.7, "alternating": true},
    "noise": {"start": 0.8, "heading_deg": 2, "gap": 0.5, "slip": 0.3}, "survey": {"columns": 7, "detection_probability": 0.6}})";

/// How each mine moves with each independent error of unit size.
Eigen::MatrixXd responses(const Field& field, const ArcPoint* arc) {
  const Pattern& pattern = field.truth.pattern;
  const Noise& noise = field.survey.noise;
  Eigen::MatrixXd all =
      Eigen::MatrixXd::Zero(2 * field.mine_count(), 4 * (field.mine_count() + pattern.rows));
  const Vec along = arc[0].tangent;
  for (int mine = 0; mine < field.mine_count(); ++mine) {
    const auto [row, column] = field.slot_of(mine);
    const auto set = [&](int error, const Vec& move) { all.block<2, 1>(2 * mine, error) = move; };
    const auto lever_from = [&](int pivot) {
      return left(pattern.slot(row, column, arc) - pattern.slot(row, pivot, arc));
    };
    const int way = pattern.runs_backward(row) ? -1 : 1;
    const int first = way > 0 ? 0 : pattern.columns - 1;
    set(4 * mine, {noise.placement, 0});
    set(4 * mine + 1, {0, noise.placement});
    for (int from = first; from != column; from += way) {
      set(4 * (row * pattern.columns + from) + 2,
          noise.step * arc[std::max(from, from + way)].tangent);
      set(4 * (row * pattern.columns + from) + 3, noise.turn * lever_from(from));
    }
    const int of_rows = 4 * field.mine_count();
    set(of_rows + 4 * row, noise.start * along);
    set(of_rows + 4 * row + 1, noise.heading * lever_from(first));
    for (int earlier = 1; earlier <= row; ++earlier) {
      set(of_rows + 4 * earlier + 2, noise.slip * along);
      set(of_rows + 4 * earlier + 3, noise.gap * left(along));
    }
  }
  return all;
}

TEST(ExtendedMinefield, EqualsOneDenseGaussian) {
  testing::Workshop workshop(kLooseFields);
  for (int mission = 0; mission < 10; ++mission) {
    const Field& field = workshop.lay(mission);
    const Pattern& pattern = field.truth.pattern;
    const ArcPoint* arc = workshop.memory().field.arc;
    const Eigen::MatrixXd moves = responses(field, arc);
    const Eigen::MatrixXd covariance = moves * moves.transpose();
    std::vector<int> seen;
    Eigen::VectorXd offsets(covariance.rows());
    for (int mine = 0; mine < field.mine_count(); ++mine) {
      offsets.segment<2>(2 * mine) =
          field.mines[mine].place -
          pattern.slot(field.slot_of(mine).row, field.slot_of(mine).column, arc);
      if (field.mines[mine].detected) seen.insert(seen.end(), {2 * mine, 2 * mine + 1});
    }
    const Eigen::LLT<Eigen::MatrixXd> of_seen(covariance(seen, seen));
    const Eigen::MatrixXd gain = of_seen.solve(covariance(seen, Eigen::indexing::all)).transpose();

    const Draft& draft = workshop.draft(field.survey, field.truth);
    const NormalEquations equations = normal_equations(
        draft, row_sums<double>(SoloTeam(), workshop.drafts(), testing::Workshop::kFirst));
    EXPECT_NEAR(equations.sums(0, 0), offsets(seen).dot(of_seen.solve(offsets(seen))), 1e-8);
    EXPECT_NEAR(equations.log_determinant, 2 * of_seen.matrixLLT().diagonal().array().log().sum(),
                1e-8);
    const Eigen::VectorXd drift = gain * offsets(seen);
    const Eigen::MatrixXd left_open = covariance - gain * covariance(seen, Eigen::indexing::all);
    const Forecast forecast = workshop.predict(field.survey, field.truth);
    for (int mine = 0; mine < field.mine_count(); ++mine) {
      if (field.mines[mine].detected) continue;
      const auto [row, column] = field.slot_of(mine);
      const Gaussian& law = forecast.at(row, column).mine;
      EXPECT_LT((law.mean - pattern.slot(row, column, arc) - drift.segment<2>(2 * mine)).norm(),
                1e-9);
      EXPECT_LT((law.covariance - left_open.block<2, 2>(2 * mine, 2 * mine)).norm(), 1e-9);
    }
  }
}

TEST(ExtendedMinefield, IsLaidAsItsModelSays) {
  const testing::Flown flown = testing::fly(testing::study_of("minefield", kLooseFields, 400));
  EXPECT_NEAR(flown.mean("coverage_true_parameters"), 0.95,
              4 * flown.se("coverage_true_parameters"));
}

TEST(Outline, HasHolesForPointsAndGaussians) {
  const Boundary boundary({{.outline = {{0, 0}, {10, 0}, {10, 10}, {0, 10}},
                            .holes = {{{4, 4}, {6, 4}, {6, 6}, {4, 6}}}}});
  const Window window = boundary.window();
  EXPECT_DOUBLE_EQ(window.area(), 96);
  for (const auto& [point, inside] :
       {std::pair{Vec(1, 5), true}, {Vec(5, 5), false}, {Vec(5, 7), true}, {Vec(11, 5), false}}) {
    EXPECT_EQ(window.contains(point), inside);
  }
  EXPECT_NEAR(window.mass({.mean = {3.9, 5}, .covariance = Matrix<2>::Identity() / 100}), 0.841345,
              1e-6);
}

TEST(Hull, IsPaddedAllRound) {
  std::vector<Edge> edges(most_hull_edges(6));
  const std::vector<Vec> square{{2, 2}, {0, 0}, {4, 0}, {2, 0}, {4, 4}, {0, 4}};
  EXPECT_NEAR(padded_hull(square.data(), 6, 1, edges.data()).area, 16 + 16 + 2 * std::sqrt(2.0),
              1e-12);
  const std::vector<Vec> line{{0, 0}, {5, 0}, {2, 0}};
  EXPECT_NEAR(padded_hull(line.data(), 3, 1, edges.data()).area, 10 + 2, 1e-12);
}

}  // namespace
}  // namespace sortie::minefield
