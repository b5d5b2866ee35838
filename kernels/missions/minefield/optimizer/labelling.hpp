#pragma once

// Best-first labelling. The likeliest pair of a point and a free slot is joined, and that row is
// conditioned on it before the next. Tight slots go first, so each row follows its own drift.

#include "kernels/missions/minefield/likelihood/fit_workspace.hpp"
#include "kernels/missions/minefield/model/point_index.hpp"

namespace sortie::minefield {

/// What every step of a search needs.
struct Problem {
  const Survey& survey;
  const FitSettings& settings;
  const PointIndex& index;
};

/// A label that one point may not have, and a run of rows that take no further points.
struct Ban {
  int point = kEmpty;
  Label label{};
  int first_row = 0, rows = 0;
};

namespace labelling {

/// Counts the columns that lie within a spacing of the window, and one more. A row that came full
/// circle would offer each of its first mines a second, wider slot, so it stops short of that.
SORTIE_INLINE int reach(const Row& row) {
  constexpr double kMostTurn = 315 * math::kDegree;
  if (row.backward) return row.columns;
  const Window near = row.survey.window.padded(row.pattern.spacing);
  const auto is_in_reach = [&](int column) SORTIE_LAMBDA {
    return row.is_seen(column) ||
           (::fabs(column * row.pattern.turn) < kMostTurn && near.contains(row.mean(column)));
  };
  int last = row.columns - 1;
  while (last >= 0 && !is_in_reach(last)) --last;
  return last < 0 ? 0 : min(last + 2, row.columns);
}

/// 2 ln(x) for x > 1, never too low and at most 0.12 too high.
SORTIE_INLINE double twice_log_at_most(double x) {
  // The bits of a double are its log2 drawn as straight lines, which lie at most this far below it.
  constexpr double kLargestShortfall = 0.087;
  const auto above_one = same_bits<std::int64_t>(x) - same_bits<std::int64_t>(1.0);
  return 2 * math::kLn2 * (static_cast<double>(above_one) * 0x1p-52 + kLargestShortfall);
}

/// Finds the likeliest pair of a free point and a free slot in one row, and stores it as that row's
/// offer.
SORTIE_OUTLINED void bid(const Problem& problem, const Fit& fit, const FitWorkspace& scratch,
                         int index, Ban ban) {
  const Survey& survey = problem.survey;
  const double odds_per_density =
      survey.detection_probability / (survey.stray_density() * survey.rough_miss_chance());
  Offer best{.odds = 1, .point = kEmpty, .column = 0, .reach = scratch.offers()[index].reach};
  scratch.offers()[index] = best;
  if (best.reach == 0) return;
  Row row = scratch.row(survey, fit.pattern, index);
  if (!row.backward) row.columns = best.reach;

  // The smoother goes backwards, but the tight slots that settle the matter tend to come first.
  Gaussian* mines = scratch.mines();
  const PointIndex::Bands bands(survey);
  const RowStart<kResidualAlone> start = row.lone_start();
  filter(row, start, scratch.steps<kResidualAlone>());
  smooth(row, start, scratch.steps<kResidualAlone>(),
         [&](int column, const Gaussian& mine) SORTIE_LAMBDA { mines[column] = mine; });
  for (int column = 0; column < row.columns; ++column) {
    if (row.is_seen(column)) continue;
    const Gaussian& mine = mines[column];
    const double peak_odds = odds_per_density * mine.peak_density();
    if (!(peak_odds > best.odds)) continue;

    double nearest = twice_log_at_most(peak_odds / best.odds);  // A farther point cannot win.
    int chosen = kEmpty;
    const Matrix<2> precision = inverse(mine.covariance);
    const double band = ::sqrt(nearest * mine.covariance(0, 0));
    problem.index.for_each_between(
        bands, mine.mean.x() - band, mine.mean.x() + band, [&](int point) SORTIE_LAMBDA {
          const Vec offset = survey.points[point] - mine.mean;
          const double chi_square = offset.dot(precision * offset);
          if (!(chi_square < nearest) || fit.labels[point].is_mine()) return;
          if (point == ban.point && ban.label == Label::of(index, column)) return;
          nearest = chi_square;
          chosen = point;
        });
    if (chosen == kEmpty) continue;
    const double odds = peak_odds * math::exp(-nearest / 2);
    if (odds > best.odds)
      best = {.odds = odds, .point = chosen, .column = column, .reach = best.reach};
  }
  scratch.offers()[index] = best;
}

}  // namespace labelling

/// Offers the unlabelled points to the rows `first` to `last`, for as long as any pair gains.
SORTIE_OUTLINED void label_points(const Problem& problem, Fit& fit, FitWorkspace& scratch,
                                  int first, int last, Ban ban = {}) {
  int unlabelled = fit.points - occupied(fit).mines;
  if (unlabelled == 0) return;
  const int columns = problem.settings.max_columns;
  scratch.lay_out(fit, columns);
  Offer* offers = scratch.offers();
  for (int row = first; row <= last; ++row) {
    offers[row] = {.odds = 1, .point = kEmpty, .column = 0, .reach = 0};
    if (row >= ban.first_row && row < ban.first_row + ban.rows) continue;
    offers[row].reach = labelling::reach(scratch.row(problem.survey, fit.pattern, row));
    labelling::bid(problem, fit, scratch, row, ban);
  }
  for (;;) {
    int row = first;
    for (int other = first + 1; other <= last; ++other) {
      if (offers[other].odds > offers[row].odds) row = other;
    }
    Offer& offer = offers[row];
    if (offer.point == kEmpty) return;
    if (!fit.labels[offer.point].is_mine()) {  // Or else another row has taken it since.
      fit.labels[offer.point] = Label::of(row, offer.column);
      scratch.occupant(fit.labels[offer.point]) = offer.point;
      if (--unlabelled == 0) return;
      offer.reach = max(offer.reach, min(offer.column + 2, columns));
    }
    labelling::bid(problem, fit, scratch, row, ban);
  }
}

/// Labels from scratch. The fit's own rows choose first, and what is left may open new ones.
SORTIE_OUTLINED void relabel(const Problem& problem, Fit& fit, FitWorkspace& scratch) {
  const int rows = fit.pattern.rows;
  fit.clear_labels();
  label_points(problem, fit, scratch, 0, rows - 1);
  // The margin grows with the fit, so that a patch spreads over a large field in a few rounds.
  constexpr int kMinNewRows = 2;
  constexpr int kRowsPerNewRow = 3;
  const int margin = min(max(kMinNewRows, rows / kRowsPerNewRow),
                         (problem.settings.max_rows - rows) / 2 + kSpareRows);
  keep_rows(fit, -margin, rows - 1 + margin);
  label_points(problem, fit, scratch, 0, fit.pattern.rows - 1, {.first_row = margin, .rows = rows});
}

}  // namespace sortie::minefield
