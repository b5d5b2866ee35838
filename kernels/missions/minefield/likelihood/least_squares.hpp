#pragma once

// The best pattern for fixed labels, by generalised least squares. It ignores how the covariance
// and the chances of a miss depend on the pattern, which moves the maximum very little.

#include "kernels/missions/minefield/likelihood/fit_workspace.hpp"
#include "kernels/missions/minefield/likelihood/row_links.hpp"

namespace sortie::minefield {

/// M, the information that the labelled points hold about the pattern.
using Information = Cholesky<kParameters>;

/// The normal equations of the fit that is laid out on the workspace.
SORTIE_OUTLINED NormalEquations normal_equations(const Survey& survey, const Pattern& pattern,
                                                 const FitWorkspace& scratch) {
  NormalEquations equations;
  LinkedStart start;
  for (int index = 0; index < pattern.rows; ++index) {
    const Row row = scratch.row(survey, pattern, index);
    if (survey.noise.links_rows()) {
      add_linked_row(row, scratch.steps<kWithJacobian>(), start, equations);
    } else {
      add_row(row, scratch.steps<kWithJacobian>(), equations);
    }
  }
  return equations;
}

/// Factors the information of the points and the prior together. It returns false if that is not
/// positive definite.
SORTIE_OUTLINED bool inform(const Prior& prior, const NormalEquations& equations,
                            Information& information) {
  Matrix<kParameters> curvature = equations.sums.bottomRightCorner<kParameters, kParameters>();
  for (int k = 0; k < kParameters; ++k) curvature(k, k) += prior.precision(k);
  return information.factor(curvature);
}

/// Gives the parameters that the prior pins their known values. A known heading may be taken in
/// either direction, so the nearer one is.
SORTIE_INLINE void impose(const Prior& prior, Pattern& pattern) {
  ParameterVector step = prior.value - pattern.parameters();
  step(kHeading) = math::wrapped(step(kHeading), math::kPi);
  for (int k = 0; k < kParameters; ++k) step(k) = only_if(prior.pins(k), step(k));
  pattern += step;
}

/// When Gauss-Newton stops: after a step of this squared length, in standard errors. It converges
/// so fast that the next would be far shorter.
inline constexpr double kRoughStep = 1;
inline constexpr double kFineStep = 1e-6;

/// Moves the pattern to the least-squares one. False if the labels do not lead to a sane pattern.
SORTIE_OUTLINED bool solve_pattern(const Survey& survey, Fit& fit, FitWorkspace& scratch,
                                   double last_step, Information& information) {
  constexpr int kMostSteps = 8;
  Pattern& pattern = fit.pattern;
  impose(survey.prior, pattern);
  scratch.lay_out(fit, max(occupied(fit).columns, 1));
  for (int count = 0; count < kMostSteps; ++count) {
    const NormalEquations equations = normal_equations(survey, pattern, scratch);
    if (!inform(survey.prior, equations, information)) return false;
    const ParameterVector gradient = equations.sums.col(0).tail<kParameters>();
    const ParameterVector step = information.solve(gradient);
    pattern += step;
    impose(survey.prior, pattern);
    const bool is_sane = ::fabs(step(kHeading)) < math::kPi && ::fabs(step(kTurn)) < math::kPi &&
                         pattern.spacing > 0;  // And not NaN.
    if (!is_sane) return false;
    if (step.dot(gradient) < last_step) break;
    scratch.follow(pattern);
  }
  return true;
}

}  // namespace sortie::minefield
