#pragma once

// The ways in which one member of a team tries to improve one fit.

#include "kernels/minefield/growth.hpp"
#include "kernels/minefield/labelling.hpp"
#include "kernels/minefield/least_squares.hpp"
#include "kernels/minefield/likelihood.hpp"

namespace sortie::minefield {

/// A smaller rise of the log-likelihood counts as none.
inline constexpr double kLeastGain = 1e-3;

/// The best pattern and extent for a fit's labels.
SORTIE_OUTLINED void settle(const Problem& problem, Fit& fit, Bench& bench, double last_step) {
  Information information;
  if (solve_pattern(problem.survey, problem.settings, fit, bench, last_step, information)) {
    evaluate(problem.survey, problem.settings, fit, bench);
  } else {
    fit.log_likelihood = kNoFit;
  }
}

/// One round of refinement: fresh labels, then the best pattern for them. True if the fit gained.
SORTIE_OUTLINED bool refine(const Problem& problem, Fit& fit, Bench& bench) {
  if (!admits(problem.settings, fit.pattern)) return false;
  Fit draft = bench.draft_of(fit);
  Survey survey = problem.survey;
  if (!fit.exists())
    survey.noise.placement = rough_placement(survey, problem.settings);  // A start.
  relabel({.survey = survey, .settings = problem.settings, .index = problem.index}, draft, bench);
  const Occupied slots = occupied(draft);
  if (slots.mines < kLeastMines) return false;
  keep_rows(draft, slots.first_row, slots.last_row);
  if (fit.exists() && draft.has_labels_of(fit)) return false;

  const int rows = draft.pattern.rows;
  settle(problem, draft, bench, kRoughStep);
  if (draft.exists() && draft.pattern.rows != rows) settle(problem, draft, bench, kRoughStep);
  if (!(draft.log_likelihood > fit.log_likelihood + kLeastGain)) return false;
  fit.assign(draft);
  return true;
}

/// Refinement cannot move the first column or give up a row that pays, so these moves do.
inline constexpr int kExtentMoves = 10;

SORTIE_OUTLINED void move_extent(const Problem& problem, Fit& fit, Bench& bench, int move) {
  const int sign = move % 2 == 0 ? 1 : -1;
  const int columns = problem.settings.max_columns;
  switch (move / 2) {
    case 0:
      add_columns(fit, {.even = sign, .odd = 0}, columns);
      break;
    case 1:
      add_columns(fit, {.even = 0, .odd = sign}, columns);
      break;
    case 2:
      add_columns(fit, {.even = sign, .odd = sign}, columns);
      break;
    case 3:
      add_columns(fit, {.even = 2 * sign, .odd = 2 * sign}, columns);
      break;
    default:
      keep_rows(fit, sign > 0 ? 1 : 0, fit.pattern.rows - (sign > 0 ? 1 : 2));
  }
  fit.log_likelihood = kNoFit;
  if (admits(problem.settings, fit.pattern)) settle(problem, fit, bench, kRoughStep);
}

/// Undoes a greedy mistake. It bans one point's label, frees its row and the two beside it from
/// the column before it on, and labels again.
SORTIE_OUTLINED void challenge_label(const Problem& problem, Fit& fit, Bench& bench, int point) {
  constexpr double kRecoverable = 3;  // What a better pattern might win back.
  const Label banned = fit.labels[point];
  for (int other = 0; other < fit.points; ++other) {
    Label& label = fit.labels[other];
    if (magnitude(label.row - banned.row) <= 1 && label.column >= banned.column - 1) label = {};
  }
  const double before = fit.log_likelihood;
  label_points(problem, fit, bench, greater(banned.row - 2, 0),
               lesser(banned.row + 2, fit.pattern.rows - 1), {.point = point, .label = banned});
  evaluate(problem.survey, problem.settings, fit, bench);
  if (fit.log_likelihood > before - kRecoverable) settle(problem, fit, bench, kRoughStep);
}

}  // namespace sortie::minefield
