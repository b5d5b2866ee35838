#pragma once

// The best pattern for fixed labels, by generalised least squares. It ignores how the covariance
// and the chances of a miss depend on the pattern, which moves the maximum very little.

#include "kernels/missions/minefield/likelihood/row_links.hpp"

namespace sortie::minefield {

/// A draft's normal equations, from its `row_sums`.
SORTIE_OUTLINED NormalEquations normal_equations(const Draft& draft,
                                                 const RowResults<double>& sums) {
  NormalEquations equations = sum_of_rows(draft, sums);
  if (draft.survey.noise.links_rows()) link_rows(draft, sums, equations);
  return equations;
}
SORTIE_OUTLINED NormalEquations normal_equations(const Draft& draft,
                                                 const RowResults<float>& sums) {
  // Marquardt's damping, at about a hundred roundings of a float, keeps them positive definite.
  constexpr double kDamping = 1e-5;
  NormalEquations equations = sum_of_rows(draft, sums);
  equations.sums.diagonal().tail<kParameters>() *= 1 + kDamping;
  return equations;
}

/// Lays out drafts for least squares, which needs only their points.
template <LaneTeam Team>
SORTIE_OUTLINED void lay_out(const Team& team, const Drafts& drafts, DraftSet set) {
  drafts.for_each(team, set, [](const Draft& draft) SORTIE_LAMBDA {
    draft.lay_out(occupied(draft.fit).columns);
  });
}

/// Calls `visit(draft, its normal equations)`. The drafts must be laid out.
template <class Number = double, LaneTeam Team, class Visit>
SORTIE_INLINE void with_normal_equations(const Team& team, const Drafts& drafts, DraftSet set,
                                         const Visit& visit) {
  if (set == 0) return;
  const RowResults<Number> sums = row_sums<Number>(team, drafts, set);
  drafts.for_each(team, set,
                  [&](Draft& draft) SORTIE_LAMBDA { visit(draft, normal_equations(draft, sums)); });
}

/// Factors the information of the points and the prior together, into the draft's. It returns false
/// if that is not positive definite.
SORTIE_OUTLINED bool inform(Draft& draft, const NormalEquations& equations) {
  Matrix<kParameters> curvature;
  SORTIE_UNROLL
  for (int i = 0; i < kParameters; ++i) {
    SORTIE_UNROLL
    for (int j = 0; j <= i; ++j) curvature(i, j) = equations.sums(1 + i, 1 + j);
    curvature(i, i) += draft.survey.prior.precision(i);
  }
  return draft.information.factor(curvature);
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
inline constexpr double kFailedStep = -1;

/// One step of Gauss-Newton. Returns its squared length, or kFailedStep if it leads to no sane
/// pattern.
SORTIE_OUTLINED double step_pattern(Draft& draft, const NormalEquations& equations) {
  constexpr double kWidestSpacing = 1e7;  // A float's variances would soon overflow.
  if (!inform(draft, equations)) return kFailedStep;
  const ParameterVector step = draft.information.solve(equations.gradient());
  Pattern& pattern = draft.fit.pattern;
  pattern += step;
  impose(draft.survey.prior, pattern);
  const bool is_sane = ::fabs(step(kHeading)) < math::kPi && ::fabs(step(kTurn)) < math::kPi &&
                       pattern.spacing > 0 && pattern.spacing < kWidestSpacing;  // And not NaN.
  return is_sane ? max(0.0, step.dot(equations.gradient())) : kFailedStep;
}

/// Moves the drafts' patterns to the least-squares ones, and leaves them laid out. Returns those
/// whose labels lead to a sane pattern.
template <class Number, LaneTeam Team>
SORTIE_OUTLINED DraftSet solve_patterns(const Team& team, const Drafts& drafts, DraftSet set,
                                        double last_step) {
  constexpr int kMostSteps = 8;
  PerIndex<Team, double> steps;
  drafts.for_each(
      team, set, [](Draft& draft) SORTIE_LAMBDA { impose(draft.survey.prior, draft.fit.pattern); });
  lay_out(team, drafts, set);
  DraftSet moving = set;
  for (int count = 0; count < kMostSteps && moving != 0; ++count) {
    with_normal_equations<Number>(
        team, drafts, moving, [&](Draft& draft, const NormalEquations& equations) SORTIE_LAMBDA {
          steps[draft.number] = step_pattern(draft, equations);
        });
    moving = Drafts::numbers_where(
        team, moving, [&](int number) SORTIE_LAMBDA { return steps[number] >= last_step; });
  }
  return Drafts::numbers_where(
      team, set, [&](int number) SORTIE_LAMBDA { return steps[number] != kFailedStep; });
}

}  // namespace sortie::minefield
