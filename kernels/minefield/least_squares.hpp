#pragma once

// The best pattern for fixed labels, by generalised least squares. It ignores how the covariance
// and the chances of a miss depend on the pattern, which moves the maximum very little.

#include "kernels/minefield/bench.hpp"

namespace sortie::minefield {

/// M, the information that the labelled points hold about the pattern.
using Information = Cholesky<kParameters>;
/// On its diagonal, so that a step leaves alone what the points say nothing about.
inline constexpr double kRidge = 1e-6;

/// Sums [r J]ᵀ S⁻¹ [r J] over the labelled points, in its lower triangle.
SORTIE_OUTLINED Matrix<kWithJacobian> normal_equations(const Survey& survey, const Pattern& pattern,
                                                       const Bench& bench) {
  FilterStep<kWithJacobian>* steps = bench.steps<kWithJacobian>();
  Matrix<kWithJacobian> sums = Matrix<kWithJacobian>::Zero();
  for (int index = 0; index < pattern.rows; ++index) {
    Row row = bench.row(survey, pattern, index);
    while (row.columns > 0 && !row.is_seen(row.columns - 1)) --row.columns;
    filter(row, steps);
    for (int column = 0; column < row.columns; ++column) {
      if (!row.is_seen(column)) continue;
      const FilterStep<kWithJacobian>& step = steps[column];
      SORTIE_UNROLL
      for (int j = 0; j < kWithJacobian; ++j) {
        const Vec weighted = step.precision * step.innovation.col(j);
        SORTIE_UNROLL
        for (int i = j; i < kWithJacobian; ++i) sums(i, j) += step.innovation.col(i).dot(weighted);
      }
    }
  }
  return sums;
}

/// When Gauss-Newton stops: after a step of this squared length, in standard errors. It converges
/// so fast that the next would be far shorter.
inline constexpr double kRoughStep = 1;
inline constexpr double kFineStep = 1e-6;

/// Moves the pattern to the least-squares one. False if the labels do not lead to a sane pattern.
SORTIE_OUTLINED bool solve_pattern(const Survey& survey, const FitSettings& settings, Fit& fit,
                                   Bench& bench, double last_step, Information& information) {
  constexpr int kMostSteps = 8;
  constexpr double kPinned = 1e30;  // The information about a parameter that is not fitted.
  Pattern& pattern = fit.pattern;
  bench.lay_out(fit, greater(occupied(fit).columns, 1));
  for (int count = 0; count < kMostSteps; ++count) {
    const Matrix<kWithJacobian> sums = normal_equations(survey, pattern, bench);
    const Matrix<kParameters, 1> gradient = sums.col(0).tail<kParameters>();
    Matrix<kParameters> curvature = sums.bottomRightCorner<kParameters, kParameters>();
    for (int k = 0; k < kParameters; ++k) curvature(k, k) += kRidge;
    if (settings.max_turn == 0) curvature(kTurn, kTurn) = kPinned;
    if (!information.factor(curvature)) return false;

    Matrix<kParameters, 1> step = information.solve(gradient);
    if (settings.max_turn == 0) step(kTurn) = 0;
    pattern += step;
    const bool is_sane = ::fabs(step(kHeading)) < math::kPi && ::fabs(step(kTurn)) < math::kPi &&
                         pattern.spacing > 0;  // And not NaN.
    if (!is_sane) return false;
    if (step.dot(gradient) < last_step) break;
    bench.follow(pattern);
  }
  return true;
}

}  // namespace sortie::minefield
