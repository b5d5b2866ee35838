#pragma once

// The ways in which a team tries to improve its drafts.

#include "kernels/missions/minefield/likelihood/least_squares.hpp"
#include "kernels/missions/minefield/likelihood/likelihood.hpp"
#include "kernels/missions/minefield/optimizer/growth.hpp"
#include "kernels/missions/minefield/optimizer/labelling.hpp"
#include "kernels/missions/minefield/optimizer/rephase.hpp"

namespace sortie::minefield {

/// A smaller rise of the log-likelihood counts as none.
inline constexpr double kLeastGain = 1e-3;

/// Gives drafts the best pattern and extent for their labels.
template <class Number = float, LaneTeam Team>
SORTIE_INLINE void settle(const Team& team, const Problem& problem, DraftSet set,
                          double last_step = kRoughStep) {
  if (set == 0) return;
  problem.drafts.for_each(team, set,
                          [](Draft& draft) SORTIE_LAMBDA { draft.fit.log_likelihood = kNoFit; });
  evaluate<Number>(team, problem.drafts,
                   solve_patterns<Number>(team, problem.drafts, set, last_step), problem.settings);
}

SORTIE_INLINE bool offer_to_all_rows(const Problem& problem, const Draft& draft) {
  return offer_points(problem, draft, [](int) SORTIE_LAMBDA { return true; });
}

/// Adds rows on both sides of a draft, and offers them the points that its own have left.
SORTIE_OUTLINED bool offer_to_new_rows(const Problem& problem, Draft& draft) {
  // The margin grows with the fit, so that a patch spreads over a large field in a few rounds.
  constexpr int kMinNewRows = 2;
  constexpr int kRowsPerNewRow = 3;
  const int rows = draft.fit.pattern.rows;
  const int margin = min(max(kMinNewRows, rows / kRowsPerNewRow),
                         (problem.settings.max_rows - rows) / 2 + kSpareRows);
  keep_rows(draft.fit, -margin, rows - 1 + margin);
  return offer_points(problem, draft,
                      [&](int row) SORTIE_LAMBDA { return row < margin || row >= margin + rows; });
}

/// Loose rows may begin before the pattern's first column, so they are offered more columns there.
template <LaneTeam Team>
SORTIE_INLINE void label_further_back(const Team& team, const Problem& problem, DraftSet set) {
  // More rows can stray further apart.
  constexpr int kMinLead = 2;
  constexpr int kRowsPerLead = 4;
  const int columns = problem.settings.max_columns;
  PerIndex<Team, int> leads;
  label_points(team, problem, problem.drafts.where(team, set, [&](Draft& draft) SORTIE_LAMBDA {
    const Pattern& pattern = draft.fit.pattern;
    const int lead = min(max(kMinLead, pattern.rows / kRowsPerLead),
                         columns - max(occupied(draft.fit).columns, pattern.far_end));
    leads[draft.number] = lead;
    add_columns(draft.fit, {.even = lead, .odd = lead}, columns);
    return offer_to_all_rows(problem, draft);
  }));
  problem.drafts.for_each(team, set, [&](Draft& draft) SORTIE_LAMBDA {
    const int unused = min(occupied(draft.fit).first_column, leads[draft.number]);
    add_columns(draft.fit, {.even = -unused, .odd = -unused}, columns);
    rephase(draft, problem.phasing, columns);
  });
}

/// Labels drafts from scratch. Their own rows choose first, and what is left may open new ones. The
/// rows of a start get more leeway.
template <LaneTeam Team>
SORTIE_OUTLINED void relabel(const Team& team, const Problem& problem, DraftSet set) {
  const Drafts& drafts = problem.drafts;
  PerIndex<Team, Pair<double>> strict;
  label_points(team, problem, drafts.where(team, set, [&](Draft& draft) SORTIE_LAMBDA {
    Noise& noise = draft.survey.noise;
    strict[draft.number] = {noise.placement, noise.start};
    if (!draft.fit.exists()) {
      noise.placement = rough_placement(draft.survey, problem.settings);
      noise.start = rough_start(draft.survey, problem.settings);
    }
    draft.fit.clear_labels();
    return offer_to_all_rows(problem, draft);
  }));
  label_points(team, problem, drafts.where(team, set, [&](Draft& draft) SORTIE_LAMBDA {
    return offer_to_new_rows(problem, draft);
  }));
  label_further_back(team, problem, drafts.where(team, set, [&](const Draft& draft) SORTIE_LAMBDA {
    return draft.survey.has_loose_rows() && occupied(draft.fit).mines >= kLeastMines;
  }));
  drafts.for_each(team, set, [&](Draft& draft) SORTIE_LAMBDA {
    draft.survey.noise.placement = strict[draft.number].x;
    draft.survey.noise.start = strict[draft.number].y;
  });
}

/// One round of refinement: fresh labels, then the best pattern for them. The drafts are copies of
/// the fits from `originals` on, and replace them where they gain. Returns the set of those.
template <LaneTeam Team>
SORTIE_OUTLINED DraftSet refine(const Team& team, const Problem& problem, DraftSet set,
                                Fit* originals) {
  const Drafts& drafts = problem.drafts;
  set = drafts.where(team, set, [&](const Draft& draft) SORTIE_LAMBDA {
    return admits(problem.settings, draft.fit.pattern);
  });
  relabel(team, problem, set);
  PerIndex<Team, int> rows;
  set = drafts.where(team, set, [&](Draft& draft) SORTIE_LAMBDA {
    const Occupied slots = occupied(draft.fit);
    if (slots.mines < kLeastMines) return false;
    keep_rows(draft.fit, slots.first_row, slots.last_row);
    rows[draft.number] = draft.fit.pattern.rows;
    const Fit& original = originals[draft.number];
    return !original.exists() || !draft.fit.has_labels_of(original);
  });
  settle(team, problem, set);
  settle(team, problem, drafts.where(team, set, [&](const Draft& draft) SORTIE_LAMBDA {
    return draft.fit.exists() && draft.fit.pattern.rows != rows[draft.number];
  }));
  return drafts.where(team, set, [&](const Draft& draft) SORTIE_LAMBDA {
    Fit& original = originals[draft.number];
    const bool gains = draft.fit.log_likelihood > original.log_likelihood + kLeastGain;
    if (gains) original.assign(draft.fit);
    return gains;
  });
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

/// It leaves no fit until it is settled. False if it cannot be.
SORTIE_OUTLINED bool move_extent(const FitSettings& settings, Fit& fit, int move) {
  const int sign = move % 2 == 0 ? 1 : -1;
  const int kind = move / 2;
  if (move >= kExtentMoves) {
    move_direction(fit, move - kExtentMoves, settings.max_columns);
  } else if (kind == 4) {
    keep_rows(fit, sign > 0 ? 1 : 0, fit.pattern.rows - (sign > 0 ? 1 : 2));
  } else {
    const std::array<Lead, 4> leads{{{1, 0}, {0, 1}, {1, 1}, {2, 2}}};
    add_columns(fit, {.even = sign * leads[kind].even, .odd = sign * leads[kind].odd},
                settings.max_columns);
  }
  fit.log_likelihood = kNoFit;
  return admits(settings, fit.pattern);
}

/// Undoes a greedy mistake. It bans a point's label, frees its row and the two beside it from the
/// column before it on, and offers the points again.
SORTIE_OUTLINED bool ban_label(const Problem& problem, const Draft& draft, int point) {
  const Label banned = draft.fit.labels[point];
  for (Label& label : draft.fit.all_labels()) {
    if (abs(label.row - banned.row) <= 1 && label.column >= banned.column - 1) label = {};
  }
  return offer_points(problem, draft,
                      [&](int row) SORTIE_LAMBDA { return abs(row - banned.row) <= 2; },
                      {point, banned.row, banned.column});
}

/// Labels the drafts again after `ban_label`, and settles those that may then gain.
template <LaneTeam Team>
SORTIE_INLINE void label_without_banned(const Team& team, const Problem& problem, DraftSet set) {
  constexpr double kRecoverable = 3;  // What a better pattern might win back.
  PerIndex<Team, double> before;
  problem.drafts.for_each(team, set, [&](const Draft& draft) SORTIE_LAMBDA {
    before[draft.number] = draft.fit.log_likelihood;
  });
  label_points(team, problem, set);
  evaluate<float>(team, problem.drafts, set, problem.settings);
  settle(team, problem, problem.drafts.where(team, set, [&](const Draft& draft) SORTIE_LAMBDA {
    return draft.fit.log_likelihood > before[draft.number] - kRecoverable;
  }));
}

}  // namespace sortie::minefield
