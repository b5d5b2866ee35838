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

/// It also gives the draft its information.
SORTIE_OUTLINED Deviance deviance(Draft& draft, const NormalEquations& equations) {
  if (!inform(draft, equations)) return {.misfit = 1e100, .volume = 0};
  return {
      .misfit = equations.sums(0, 0) - draft.information.whiten(equations.gradient()).squaredNorm(),
      .volume = equations.log_determinant +
                draft.information.log_determinant(draft.survey.prior.precision)};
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
SORTIE_INLINE double noise_factor(const Deviance& here, const Deviance& nudged) {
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
template <LaneTeam Team>
SORTIE_OUTLINED void estimate_noise(const Team& team, const Drafts& drafts, DraftSet set,
                                    const Knowledge& known, double scale, int rounds) {
  PerIndex<Team, Deviance> here;
  PerIndex<Team, Noise> before;
  PerIndex<Team, Noise> factors;
  lay_out(team, drafts, set);
  while (set != 0 && rounds-- > 0) {
    with_normal_equations(team, drafts, set,
                          [&](Draft& draft, const NormalEquations& equations) SORTIE_LAMBDA {
                            here[draft.number] = deviance(draft, equations);
                            before[draft.number] = draft.survey.noise;
                            factors[draft.number] = {};
                          });
    for (int term = 0; term < Noise::kTerms; ++term) {
      if (known.noise[term] != kUnknown) continue;
      const DraftSet nudged = drafts.where(team, set, [&](Draft& draft) SORTIE_LAMBDA {
        return (draft.survey.noise[term] *= 1 + tuning::kNoiseNudge) > 0;
      });
      with_normal_equations(team, drafts, nudged,
                            [&](Draft& draft, const NormalEquations& equations) SORTIE_LAMBDA {
                              factors[draft.number][term] =
                                  noise_factor(here[draft.number], deviance(draft, equations));
                              draft.survey.noise = before[draft.number];
                            });
    }
    set = drafts.where(team, set, [&](Draft& draft) SORTIE_LAMBDA {
      return rescale_noise(draft.survey.noise, factors[draft.number], known, scale);
    });
  }
}

/// The posterior chance that α = 0, from even prior odds and the Savage-Dickey ratio.
SORTIE_OUTLINED double chance_of_no_turn(Draft& draft, const NormalEquations& equations) {
  const Survey& survey = draft.survey;
  const Information& information = draft.information;
  if (survey.prior.pins(kTurn) || !inform(draft, equations)) return 0;
  const double variance = information.whiten(ParameterVector::Unit(kTurn)).squaredNorm();
  const double turn = draft.fit.pattern.turn + information.solve(equations.gradient())(kTurn);
  constexpr double kRuledOut = 50;  // In nats. The cap keeps `exp` within its range.
  const double odds = math::exp(-min(turn * turn / (2 * variance), kRuledOut)) /
                      ::sqrt(variance * survey.prior.precision(kTurn));
  return only_if(odds > tuning::kNegligibleStraightOdds, odds / (1 + odds));
}

/// Estimates p by Laplace's rule of succession, and λ under Jeffreys' prior, unless they are known.
SORTIE_OUTLINED void estimate_detection(Draft& draft, const Likelihoods& terms,
                                        const Knowledge& known) {
  Survey& survey = draft.survey;
  const int mines = occupied(draft.fit).mines;
  if (known.detection_probability == kUnknown) {
    const double empty = terms.undetected / math::log(1 - survey.detection_probability);
    survey.detection_probability = (mines + 1) / (mines + empty + 2);
  }
  if (known.clutter_density == kUnknown)
    survey.clutter_density = (survey.count - mines + 0.5) / survey.window.area();
}

/// The terms of the evidence other than the mines' places. Half a nat of each labelled point is
/// held back, since points that only keep their distance gain as much.
SORTIE_OUTLINED double evidence_of_labels(const Draft& draft, const Likelihoods& terms) {
  const Survey& survey = draft.survey;
  const double of_scatter = survey.count * (math::log(survey.count / survey.window.area()) - 1);
  return terms.of_all_rows - terms.gaussian - of_scatter -
         occupied(draft.fit).mines * (tuning::kChargePerMine + math::kLogTwoPi) -
         only_if(draft.fit.pattern.far_end > 0, max(survey.prior.log_odds_of_alternating, 0.0));
}

/// Calls `visit(draft, evidence)` with the log of each draft's odds against points scattered at
/// random.
template <LaneTeam Team, class Visit>
SORTIE_INLINE void with_evidence(const Team& team, const Drafts& drafts, DraftSet set,
                                 const Visit& visit) {
  PerIndex<Team, double> of_labels;
  with_likelihoods<double>(team, drafts, set,
                           [&](const Draft& draft, const Likelihoods& terms) SORTIE_LAMBDA {
                             of_labels[draft.number] = evidence_of_labels(draft, terms);
                           });
  lay_out(team, drafts, set);
  with_normal_equations(team, drafts, set,
                        [&](Draft& draft, const NormalEquations& equations) SORTIE_LAMBDA {
                          const auto [misfit, volume] = deviance(draft, equations);
                          visit(draft, of_labels[draft.number] - (misfit + volume) / 2);
                        });
}

}  // namespace sortie::minefield
