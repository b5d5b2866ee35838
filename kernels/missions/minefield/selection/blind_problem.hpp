#pragma once

// The surveys that a blind fit assumes, since it is given none, and the map that follows from each.

#include "kernels/missions/minefield/prediction/forecast.hpp"
#include "kernels/missions/minefield/selection/hull.hpp"
#include "kernels/missions/minefield/selection/noise_estimate.hpp"
#include "kernels/missions/minefield/selection/tuning.hpp"

namespace sortie::minefield {

/// What follows from the points and the knowledge, before any fit.
struct BlindProblem {
  Knowledge known;
  Survey survey;  // With no noise.
  /// The ground that a map may discount. Unless the user says more, it is only what the points
  /// enclose.
  Window surely_searched;
  FitSettings settings;
  double scale;  // The points' typical distance.

  /// The survey with this noise, except that known terms keep their values. Unless `extended`, it
  /// is in the paper's model.
  [[nodiscard]] SORTIE_INLINE Survey survey_with(Noise noise, bool extended) const {
    Survey guess = survey;
    for (int term = 0; term < Noise::kTerms; ++term) {
      if (!extended && term >= Noise::kPlainTerms) noise[term] = 0;
      if (extended && noise[term] == 0)
        noise[term] = largest_noise(scale)[term] / tuning::kFirstNoiseDivisor;
      if (known.noise[term] != kUnknown) noise[term] = known.noise[term];
    }
    noise.placement = max(noise.placement, known.position_error);
    guess.noise = noise;
    if (!extended && !known.prior.pins(kShear)) guess.prior.pin(kShear, 0);
    return guess;
  }

  [[nodiscard]] SORTIE_INLINE Survey survey_of(const Rival& rival, const Noise& noise,
                                               bool extended) const {
    Survey own = survey_with(noise, extended);
    own.detection_probability = rival.detection_probability;
    own.clutter_density = rival.clutter_density;
    return own;
  }

  /// The model that a rival is best described by.
  [[nodiscard]] SORTIE_INLINE Survey simplest_survey(const Rival& rival) const {
    Survey own = survey_of(rival, rival.noise, rival.extended);
    if (rival.straightness > tuning::kStraightChance) own.prior.pin(kTurn, 0);
    return own;
  }

  /// A map has two parts for each rival: a cautious one, which gives the ellipses, and the
  /// simplest.
  struct MapPart {
    int rival;
    double weight;
    Survey survey;
  };
  [[nodiscard]] SORTIE_INLINE MapPart map_part(const Finding& finding, int part) const {
    const Rival& rival = finding.rivals[part / 2];
    MapPart own{
        .rival = part / 2,
        .weight = rival.weight * (part % 2 == 0 ? tuning::kCautiousShare : tuning::kSimplestShare),
        .survey = part % 2 == 0 ? survey_of(rival, rival.map_noise, true) : simplest_survey(rival)};
    own.survey.window = surely_searched;
    return own;
  }
};

/// Sets the window, the priors and the search's limits from the points. `edges` has room for two
/// hulls.
SORTIE_OUTLINED BlindProblem pose(const Knowledge& known, const Vec* points, int count,
                                  double scale, FitSettings settings, Edge* edges) {
  const auto known_or = [](double value, double guess)
                            SORTIE_LAMBDA { return value == kUnknown ? guess : value; };
  const bool has_outline = known.searched.count > 0;
  const Window window = Window::around(
      has_outline ? known.searched
                  : padded_hull(points, count, scale / tuning::kWindowPaddingDivisor, edges));
  settings.min_spacing = known_or(known.min_spacing, tuning::kMinSpacing * scale);
  settings.max_spacing = known_or(known.max_spacing, tuning::kMaxSpacing * scale);
  for (const Parameter spacing : {kSpacing, kRowSpacing}) {
    if (!known.prior.pins(spacing)) continue;
    settings.min_spacing =
        min(settings.min_spacing, tuning::kBelowKnownSpacing * known.prior.value(spacing));
    settings.max_spacing =
        max(settings.max_spacing, tuning::kAboveKnownSpacing * known.prior.value(spacing));
  }
  settings.max_turn = known.max_turn;
  if (has_outline) settings.min_columns = tuning::kMinColumnsWithOutline;
  if (count > tuning::kManyPoints) settings.refined = settings.climbed;

  Prior prior = known.prior;
  for (int k = 0; k < kParameters; ++k) {
    double spread = k == kHeading ? 1 : scale;
    if (k == kTurn) spread = tuning::kTurnPrior;
    if (!prior.pins(k)) prior.precision(k) = 1 / math::square(spread);
  }
  return {.known = known,
          .survey = {.window = window,
                     .noise = {},
                     .detection_probability =
                         known_or(known.detection_probability, tuning::kGuessedDetection),
                     .clutter_density = known_or(
                         known.clutter_density,
                         min(tuning::kGuessedClutterShare * count, tuning::kMostGuessedClutter) /
                             window.area()),
                     .points = points,
                     .count = count,
                     .prior = prior},
          .surely_searched =
              has_outline ? window
                          : Window::around(padded_hull(points, count,
                                                       scale / tuning::kSearchedPaddingDivisor,
                                                       edges + most_hull_edges(count))),
          .settings = settings,
          .scale = scale};
}

/// A blind map extends past the fitted slots on all four sides.
SORTIE_INLINE Reach open_reach(const Capacity& capacity) {
  return {.columns = capacity.settings.max_columns,
          .spare_rows = capacity.spare_rows,
          .behind = capacity.behind,
          .goes_on = tuning::kFieldGoesOn};
}

/// Solves a fit's pattern again under `survey`, as the first draft, which it leaves laid out. If
/// there is no solution, it returns false and the draft keeps the fit's own pattern.
template <LaneTeam Team>
SORTIE_INLINE bool solve_again(const Team& team, const Survey& survey, const Fit& fit,
                               const Drafts& drafts) {
  if (solve_patterns<double>(team, drafts, draft_alone(team, drafts, fit, survey), kFineStep) != 0)
    return true;
  team.once([&]() SORTIE_LAMBDA { drafts[0].fit.pattern = fit.pattern; });
  return false;
}

/// Forecasts one part of the map. The rival's pattern is solved again under that part's survey, and
/// left in the first draft.
template <LaneTeam Team>
SORTIE_INLINE Forecast forecast_of(const Team& team, const Survey& survey, const Fit& rival,
                                   const Reach& reach, const Drafts& drafts,
                                   const ForecastMemory& memory) {
  const bool solved = solve_again(team, survey, rival, drafts);
  return predict(team, survey, drafts[0].fit, solved ? &drafts[0].information : nullptr, reach,
                 drafts, memory);
}

}  // namespace sortie::minefield
