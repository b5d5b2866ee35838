#pragma once

// The noise that a fit's labels imply, by restricted maximum likelihood, and the evidence for the
// fit.

#include "kernels/missions/minefield/likelihood/least_squares.hpp"
#include "kernels/missions/minefield/likelihood/likelihood.hpp"
#include "kernels/missions/minefield/selection/blind_data.hpp"
#include "kernels/missions/minefield/selection/tuning.hpp"

namespace sortie::minefield {

/// Twice the negative log-likelihood of the labelled places, with the pattern integrated out, is
/// the sum of these and a constant.
struct Deviance {
  double misfit, volume;
};

/// The deviance of the fit that is laid out on the workspace.
SORTIE_OUTLINED Deviance deviance(const Survey& survey, const Pattern& pattern,
                                  const FitWorkspace& scratch) {
  const NormalEquations equations = normal_equations(survey, pattern, scratch);
  Information information;
  if (!inform(survey.prior, equations, information)) return {.misfit = 1e100, .volume = 0};
  return {.misfit = equations.sums(0, 0) -
                    information.whiten(equations.sums.col(0).tail<kParameters>()).squaredNorm(),
          .volume =
              equations.determinants.value() + information.log_determinant(survey.prior.precision)};
}

/// Each term is uniform a priori, up to this. `scale` is the points' typical distance.
SORTIE_INLINE Noise largest_noise(double scale) {
  return {.step = tuning::kMaxStepNoise * scale,
          .turn = tuning::kMaxTurnNoise,
          .placement = tuning::kMaxPlacementNoise * scale,
          .start = tuning::kMaxStartNoise * scale,
          .heading = tuning::kMaxHeadingNoise,
          .gap = tuning::kMaxGapNoise * scale,
          .slip = tuning::kMaxSlipNoise * scale};
}

/// What one round of MacKay's iteration multiplies a term by.
SORTIE_OUTLINED double noise_factor(const Deviance& here, const Deviance& nudged) {
  const double seen = max(here.misfit - nudged.misfit, 0.0) / (2 * tuning::kNoiseNudge) + 1;
  const double expected = max(nudged.volume - here.volume, 1e-9) / (2 * tuning::kNoiseNudge);
  return min(max(::sqrt(seen / expected), tuning::kMinNoiseFactor), tuning::kMaxNoiseFactor);
}

/// Moves the noise by a round's factors. False once it has settled.
SORTIE_OUTLINED bool rescale_noise(Noise& noise, const Noise& factors, const Knowledge& known,
                                   double scale) {
  const Noise largest = largest_noise(scale);
  bool moved = false;
  for (int term = 0; term < Noise::kTerms; ++term) {
    if (factors[term] == 0) continue;
    const double next = min(
        max(factors[term] * noise[term], tuning::kMinNoiseShare * largest[term]), largest[term]);
    moved = moved || next >= tuning::kSettledNoiseFactor * noise[term] ||
            noise[term] >= tuning::kSettledNoiseFactor * next;
    noise[term] = next;
  }
  noise.placement = max(noise.placement, known.position_error);
  return moved;
}

/// MacKay's iteration towards the mode of the log of each term that is neither known nor zero. In
/// logs, that lies near the largest value that the points allow, and never at zero.
SORTIE_OUTLINED void estimate_noise(Survey& survey, const Fit& fit, FitWorkspace& scratch,
                                    const Knowledge& known, double scale, int rounds) {
  scratch.lay_out(fit, occupied(fit).columns);
  for (bool moved = true; moved && rounds-- > 0;) {
    const Deviance here = deviance(survey, fit.pattern, scratch);
    Noise factors{};
    for (int term = 0; term < Noise::kTerms; ++term) {
      const double own = survey.noise[term];
      if (known.noise[term] != kUnknown || own == 0) continue;
      survey.noise[term] = own * (1 + tuning::kNoiseNudge);
      factors[term] = noise_factor(here, deviance(survey, fit.pattern, scratch));
      survey.noise[term] = own;
    }
    moved = rescale_noise(survey.noise, factors, known, scale);
  }
}

/// The posterior chance that α = 0, from even prior odds and the Savage-Dickey ratio. The fit must
/// be laid out on the workspace.
SORTIE_OUTLINED double chance_of_no_turn(const Survey& survey, const Pattern& pattern,
                                         const FitWorkspace& scratch) {
  Information information;
  const NormalEquations equations = normal_equations(survey, pattern, scratch);
  if (survey.prior.pins(kTurn) || !inform(survey.prior, equations, information)) return 0;
  const double variance = information.whiten(ParameterVector::Unit(kTurn)).squaredNorm();
  const double turn =
      pattern.turn + information.solve(equations.sums.col(0).tail<kParameters>())(kTurn);
  constexpr double kRuledOut = 50;  // In nats. The cap keeps `exp` within its range.
  const double odds = math::exp(-min(turn * turn / (2 * variance), kRuledOut)) /
                      ::sqrt(variance * survey.prior.precision(kTurn));
  return only_if(odds > tuning::kNegligibleStraightOdds, odds / (1 + odds));
}

/// Estimates p by Laplace's rule of succession, and λ under Jeffreys' prior, unless they are known.
SORTIE_OUTLINED void estimate_detection(Survey& survey, const Fit& fit, FitWorkspace& scratch,
                                        const Knowledge& known) {
  const int mines = occupied(fit).mines;
  if (known.detection_probability == kUnknown) {
    const double empty =
        likelihoods(survey, fit, scratch).undetected / math::log(1 - survey.detection_probability);
    survey.detection_probability = (mines + 1) / (mines + empty + 2);
  }
  if (known.clutter_density == kUnknown)
    survey.clutter_density = (survey.count - mines + 0.5) / survey.window.area();
}

/// The terms of `evidence` other than the mines' places. It lays the fit out.
SORTIE_OUTLINED double evidence_of_labels(const Survey& survey, const Fit& fit,
                                          FitWorkspace& scratch) {
  const int mines = occupied(fit).mines;
  const Likelihoods terms = likelihoods(survey, fit, scratch);
  const double of_scatter = survey.count * (math::log(survey.count / survey.window.area()) - 1);
  return terms.of_all_rows - terms.gaussian - of_scatter -
         mines * (tuning::kChargePerMine + math::log(2 * math::kPi)) -
         only_if(fit.pattern.far_end > 0, max(survey.prior.log_odds_of_alternating, 0.0));
}

/// The log of the odds of a fit against points scattered at random. Half a nat of each labelled
/// point is held back, since points that only keep their distance gain as much.
SORTIE_INLINE double evidence(const Survey& survey, const Fit& fit, FitWorkspace& scratch) {
  const double of_labels = evidence_of_labels(survey, fit, scratch);
  const auto [misfit, volume] = deviance(survey, fit.pattern, scratch);
  return of_labels - (misfit + volume) / 2;
}

}  // namespace sortie::minefield
