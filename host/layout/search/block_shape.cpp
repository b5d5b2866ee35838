#include "host/layout/search/block_shape.hpp"

#include <cmath>

#include "kernels/backend/cpu/solo_team.hpp"

namespace sortie::layout {
namespace {

minefield::ParameterVector pattern_errors(const minefield::Survey& survey,
                                          const minefield::Pattern& pattern,
                                          const minefield::FitWorkspace& scratch) {
  using minefield::ParameterVector;
  ParameterVector errors = ParameterVector::Constant(NAN);
  minefield::Information information;
  if (!inform(survey.prior, normal_equations(survey, pattern, scratch), information)) return errors;
  for (int k = 0; k < minefield::kParameters; ++k)
    errors(k) = survey.prior.pins(k) ? 0 : information.whiten(ParameterVector::Unit(k)).norm();
  return errors;
}

/// From the curvature of the restricted likelihood in the logs of the terms that were estimated.
minefield::Noise noise_errors(const minefield::Survey& survey, const minefield::Knowledge& known,
                              const minefield::Pattern& pattern,
                              const minefield::FitWorkspace& scratch) {
  using minefield::Noise;
  constexpr double kNudge = 0.05;
  std::vector<int> terms;
  for (int term = 0; term < Noise::kTerms; ++term) {
    if (known.noise[term] == minefield::kUnknown && survey.noise[term] > 0) terms.push_back(term);
  }
  const auto cost = [&](int first, double up, int second, double across) {
    minefield::Survey nudged = survey;
    nudged.noise[first] *= std::exp(up);
    nudged.noise[second] *= std::exp(across);
    const auto [misfit, volume] = deviance(nudged, pattern, scratch);
    return (misfit + volume) / 2;
  };
  const auto count = std::ssize(terms);
  // It starts above zero, so that a term that the points hardly bound still has a finite error.
  Matrix<Noise::kTerms> curvature = Matrix<Noise::kTerms>::Identity() / 2;
  for (int i = 0; i < count; ++i) {
    for (int j = 0; j <= i; ++j) {
      for (const double up : {kNudge, -kNudge})
        curvature(i, j) += (cost(terms[i], up, terms[j], up) - cost(terms[i], up, terms[j], -up)) /
                           math::square(2 * kNudge);
    }
  }
  Cholesky<Noise::kTerms> information;
  const bool is_peak = information.factor(curvature);
  Noise errors{};
  for (int i = 0; i < count; ++i)
    errors[terms[i]] = is_peak ? survey.noise[terms[i]] *
                                     information.whiten(Matrix<Noise::kTerms, 1>::Unit(i)).norm()
                               : NAN;
  return errors;
}

}  // namespace

Shape block_shape(const BlindFit& blind) {
  const minefield::Rival& best = blind.finding().rivals.front();
  const minefield::Survey survey = blind.problem().simplest_survey(best);
  Shape shape{.pattern = best.pattern,
              .noise = best.noise,
              .pattern_errors = {},
              .noise_errors = {},
              .direction_is_known = blind.finding().direction_is_known,
              .extended = best.extended};
  const Scratch<minefield::FitWorkspaces> workspaces(
      {.points = survey.count,
       .settings = minefield::blind_limits(best.pattern.rows, best.pattern.columns)});
  (*workspaces).once(SoloTeam(), [&](minefield::FitWorkspace& scratch) {
    minefield::Fit fit = blind.best();
    minefield::Information information;
    if (!solve_pattern(survey, fit, scratch, minefield::kFineStep, information)) fit = blind.best();
    scratch.lay_out(fit, best.pattern.columns);
    shape.pattern = fit.pattern;
    shape.pattern_errors = pattern_errors(survey, fit.pattern, scratch);
    shape.noise_errors = noise_errors(survey, blind.problem().known, fit.pattern, scratch);
  });
  return shape;
}

}  // namespace sortie::layout
