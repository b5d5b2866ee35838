#pragma once

// The log-likelihood of labelled points: equation (18) of Zhang et al., with Poisson clutter.
// With k of the n points on rows, it is
//   ln N(their positions) + k ln p + Σ ln q over the empty slots + (n - k) ln λ - λ |A|.

#include "kernels/missions/minefield/likelihood/fit_workspace.hpp"

namespace sortie::minefield {

/// One row's terms of equation (18).
struct RowTerms {
  int mines;          // How many were detected.
  double gaussian;    // The log density of their positions.
  double undetected;  // Σ ln q over the empty slots, where q is the chance of a miss.
};

SORTIE_OUTLINED RowTerms row_terms(const Row& row, const FitWorkspace& scratch) {
  FilterStep<kResidualAlone>* steps = scratch.steps<kResidualAlone>();
  math::LogProduct misses;
  const RowStart<kResidualAlone> start = row.lone_start();
  filter(row, start, steps);
  smooth(row, start, steps,
         [&](int, const Gaussian& mine) SORTIE_LAMBDA { misses *= row.survey.miss_chance(mine); });

  int mines = 0;
  double chi_square = 0;
  math::LogProduct precisions;
  for (int order = 0; order < row.length(); ++order) {
    if (!row.is_seen(row.column_laid(order))) continue;
    const FilterStep<kResidualAlone>& step = steps[order];
    ++mines;
    chi_square += step.innovation.dot(step.precision * step.innovation);
    precisions *= max(double{kLeastDeterminant}, determinant(step.precision)) *
                  (1 / math::square(2 * math::kPi));
  }
  return {.mines = mines,
          .gaussian = (precisions.value() - chi_square) / 2,
          .undetected = misses.value()};
}

/// A run of rows, and the log-likelihood if they were the whole pattern.
struct RowRun {
  int first, last;
  double log_likelihood;
};

struct Likelihoods {
  double of_all_rows;
  RowRun best_run;
  double gaussian = 0, undetected = 0;  // The sums of those RowTerms over all rows.
};

/// The log-likelihood of a fit, and of the run of consecutive rows that explains the points best.
/// Points outside a run count as clutter. The fit's number of columns is taken as given.
SORTIE_OUTLINED Likelihoods likelihoods(const Survey& survey, const Fit& fit,
                                        FitWorkspace& scratch) {
  const double log_stray = math::log(survey.stray_density());
  // All points start as clutter, and each that is put on a row trades its ln λ for ln p.
  const double per_mine = survey.log_detection() - log_stray;
  const double of_no_rows = survey.count * log_stray -
                            survey.clutter_density * survey.window.area() +
                            only_if(fit.pattern.far_end > 0, survey.prior.log_odds_of_alternating);

  ++scratch.evaluations();
  scratch.lay_out(fit, fit.pattern.columns);
  RowRun run{.first = 0, .last = -1, .log_likelihood = of_no_rows};
  Likelihoods result{.of_all_rows = of_no_rows,
                     .best_run = {.first = 0, .last = -1, .log_likelihood = kNoFit}};
  for (int row = 0; row < fit.pattern.rows; ++row) {
    const RowTerms terms = row_terms(scratch.row(survey, fit.pattern, row), scratch);
    const double gain = terms.gaussian + terms.mines * per_mine + terms.undetected;
    result.of_all_rows += gain;
    result.gaussian += terms.gaussian;
    result.undetected += terms.undetected;
    if (run.log_likelihood <= of_no_rows)
      run = {.first = row, .last = row, .log_likelihood = of_no_rows};
    run.last = row;
    run.log_likelihood += gain;
    if (run.log_likelihood > result.best_run.log_likelihood) result.best_run = run;
  }
  return result;
}

/// Gives a fit its extent and its log-likelihood. It keeps the run of rows that explains the points
/// best, and its columns end at the last labelled one, but number at least `min_columns`.
SORTIE_OUTLINED void evaluate(const Survey& survey, const FitSettings& settings, Fit& fit,
                              FitWorkspace& scratch) {
  fit.log_likelihood = kNoFit;
  for (Occupied slots = occupied(fit); slots.mines >= kLeastMines; slots = occupied(fit)) {
    keep_rows(fit, slots.first_row, slots.last_row);
    fit.pattern.columns = max(settings.min_columns, max(slots.columns, fit.pattern.far_end));
    if (fit.pattern.rows > settings.max_rows) keep_rows(fit, 0, settings.max_rows - 1);
    if (!admits(settings, fit.pattern)) return;
    const RowRun run = likelihoods(survey, fit, scratch).best_run;
    if (run.last - run.first + 1 == fit.pattern.rows) {
      fit.log_likelihood = run.log_likelihood;
      return;
    }
    keep_rows(fit, run.first, run.last);
  }
}

}  // namespace sortie::minefield
