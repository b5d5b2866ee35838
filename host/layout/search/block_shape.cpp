#include "host/layout/search/block_shape.hpp"

#include <cmath>

#include "kernels/backend/cpu/solo_team.hpp"

namespace sortie::layout {
namespace {

/// Those of the first draft, which is laid out.
minefield::NormalEquations equations_of(const minefield::Drafts& drafts) {
  return normal_equations(
      drafts[0], minefield::row_sums<double>(SoloTeam(), drafts, minefield::first_drafts(1)));
}

minefield::ParameterVector pattern_errors(const minefield::Drafts& drafts) {
  using minefield::ParameterVector;
  minefield::Draft& draft = drafts[0];
  ParameterVector errors = ParameterVector::Constant(NAN);
  if (!inform(draft, equations_of(drafts))) return errors;
  for (int k = 0; k < minefield::kParameters; ++k)
    errors(k) =
        draft.survey.prior.pins(k) ? 0 : draft.information.whiten(ParameterVector::Unit(k)).norm();
  return errors;
}

/// From the curvature of the restricted likelihood in the logs of the terms that were estimated.
minefield::Noise noise_errors(const minefield::Survey& survey, const minefield::Knowledge& known,
                              const minefield::Drafts& drafts) {
  using minefield::Noise;
  constexpr double kNudge = 0.05;
  std::vector<int> terms;
  for (int term = 0; term < Noise::kTerms; ++term) {
    if (known.noise[term] == minefield::kUnknown && survey.noise[term] > 0) terms.push_back(term);
  }
  const auto cost = [&](int first, double up, int second, double across) {
    Noise& nudged = drafts[0].survey.noise = survey.noise;
    nudged[first] *= std::exp(up);
    nudged[second] *= std::exp(across);
    const auto [misfit, volume] = deviance(drafts[0], equations_of(drafts));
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
  const Scratch<minefield::Drafts> drafts(
      {.points = survey.count,
       .settings = minefield::blind_limits(best.pattern.rows, best.pattern.columns)});
  solve_again(SoloTeam(), survey, blind.best(), *drafts);
  shape.pattern = (*drafts)[0].fit.pattern;
  shape.pattern_errors = pattern_errors(*drafts);
  shape.noise_errors = noise_errors(survey, blind.problem().known, *drafts);
  return shape;
}

}  // namespace sortie::layout
