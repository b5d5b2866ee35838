#pragma once

// The ways in which one member of a team tries to improve one fit.

#include "kernels/missions/minefield/likelihood/least_squares.hpp"
#include "kernels/missions/minefield/likelihood/likelihood.hpp"
#include "kernels/missions/minefield/optimizer/growth.hpp"
#include "kernels/missions/minefield/optimizer/labelling.hpp"
#include "kernels/missions/minefield/optimizer/rephase.hpp"

namespace sortie::minefield {

/// A smaller rise of the log-likelihood counts as none.
inline constexpr double kLeastGain = 1e-3;

/// The best pattern and extent for a fit's labels.
SORTIE_OUTLINED void settle(const Problem& problem, Fit& fit, FitWorkspace& scratch,
                            double last_step) {
  Information information;
  if (solve_pattern(problem.survey, fit, scratch, last_step, information)) {
    evaluate(problem.survey, problem.settings, fit, scratch);
  } else {
    fit.log_likelihood = kNoFit;
  }
}

/// Labels a fit anew. The rows of a start get more leeway, and loose rows may reach further back.
SORTIE_OUTLINED void label_draft(const Problem& problem, Fit& draft, FitWorkspace& scratch) {
  Survey survey = problem.survey;
  if (!draft.exists()) {
    survey.noise.placement = rough_placement(survey, problem.settings);
    survey.noise.start = rough_start(survey, problem.settings);
  }
  const Problem lenient{.survey = survey, .settings = problem.settings, .index = problem.index};
  relabel(lenient, draft, scratch);
  const int columns = problem.settings.max_columns;
  if (!survey.has_loose_rows() || occupied(draft).mines < kLeastMines) return;

  const Pattern before = draft.pattern;
  // More rows can stray further apart, so they are offered more columns before their first.
  constexpr int kMinLead = 2;
  constexpr int kRowsPerLead = 4;
  const int lead = min(max(kMinLead, before.rows / kRowsPerLead),
                       columns - max(occupied(draft).columns, before.far_end));
  add_columns(draft, {.even = lead, .odd = lead}, columns);
  label_points(lenient, draft, scratch, 0, before.rows - 1);
  const int unused = min(occupied(draft).first_column, lead);
  add_columns(draft, {.even = -unused, .odd = -unused}, columns);
  rephase(survey, draft, scratch, columns);
}

/// One round of refinement: fresh labels, then the best pattern for them. True if the fit gained.
SORTIE_OUTLINED bool refine(const Problem& problem, Fit& fit, FitWorkspace& scratch) {
  if (!admits(problem.settings, fit.pattern)) return false;
  Fit draft = scratch.draft_of(fit);
  label_draft(problem, draft, scratch);
  const Occupied slots = occupied(draft);
  if (slots.mines < kLeastMines) return false;
  keep_rows(draft, slots.first_row, slots.last_row);
  if (fit.exists() && draft.has_labels_of(fit)) return false;

  const int rows = draft.pattern.rows;
  settle(problem, draft, scratch, kRoughStep);
  if (draft.exists() && draft.pattern.rows != rows) settle(problem, draft, scratch, kRoughStep);
  if (!(draft.log_likelihood > fit.log_likelihood + kLeastGain)) return false;
  fit.assign(draft);
  return true;
}

/// Refinement cannot move the first column or drop a row that adds to the likelihood, so these
/// moves try both.
inline constexpr int kExtentMoves = 10;
/// These moves find which rows were laid backwards, and from where.
inline constexpr int kDirectionMoves = 4;

SORTIE_INLINE void move_direction(Fit& fit, int move, int max_columns) {
  Pattern& pattern = fit.pattern;
  if (pattern.far_end == 0 || move == 0) {
    pattern.backward_parity = pattern.far_end == 0 ? move % 2 : 1 - pattern.backward_parity;
    pattern.far_end = occupied(fit).columns + 4 * (move / 2);
  } else {
    pattern.far_end += 2 * move - 3;
  }
  add_columns(fit, {}, max_columns);  // This drops the labels that lie beyond.
}

SORTIE_OUTLINED void move_extent(const Problem& problem, Fit& fit, FitWorkspace& scratch,
                                 int move) {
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
    case 4:
      keep_rows(fit, sign > 0 ? 1 : 0, fit.pattern.rows - (sign > 0 ? 1 : 2));
      break;
    default:
      move_direction(fit, move - kExtentMoves, columns);
  }
  fit.log_likelihood = kNoFit;
  if (admits(problem.settings, fit.pattern)) settle(problem, fit, scratch, kRoughStep);
}

/// Undoes a greedy mistake. It bans one point's label, frees its row and the two beside it from
/// the column before it on, and labels again.
SORTIE_OUTLINED void challenge_label(const Problem& problem, Fit& fit, FitWorkspace& scratch,
                                     int point) {
  constexpr double kRecoverable = 3;  // What a better pattern might win back.
  const Label banned = fit.labels[point];
  for (int other = 0; other < fit.points; ++other) {
    Label& label = fit.labels[other];
    if (abs(label.row - banned.row) <= 1 && label.column >= banned.column - 1) label = {};
  }
  const double before = fit.log_likelihood;
  label_points(problem, fit, scratch, max(banned.row - 2, 0),
               min(banned.row + 2, fit.pattern.rows - 1), {.point = point, .label = banned});
  evaluate(problem.survey, problem.settings, fit, scratch);
  if (fit.log_likelihood > before - kRecoverable) settle(problem, fit, scratch, kRoughStep);
}

}  // namespace sortie::minefield
