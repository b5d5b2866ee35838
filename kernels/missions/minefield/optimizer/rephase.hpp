#pragma once

// A row's points fix its phase only up to whole columns. Where rows are loose, this numbers them
// anew, so that their starts lie as near to one line as they can.

#include "kernels/missions/minefield/likelihood/fit_workspace.hpp"

namespace sortie::minefield {
namespace phasing {

/// Measures how far along from the origin each row's column 0 lies, in spacings.
SORTIE_INLINE void measure(const Survey& survey, const Fit& fit, FitWorkspace& scratch) {
  const Pattern& pattern = fit.pattern;
  scratch.lay_out(fit, occupied(fit).columns);
  for (int index = 0; index < pattern.rows; ++index) {
    const Row row = scratch.row(survey, pattern, index);
    RowPhase phase{.offset = 0, .points = 0, .first_column = 0};
    for (int column = row.columns - 1; column >= 0; --column) {
      if (!row.is_seen(column)) continue;
      phase.offset +=
          row.arc[column].tangent.dot(survey.points[row.occupants[column]] - row.mean(column));
      phase.first_column = column;
      ++phase.points;
    }
    phase.offset = (phase.offset / max(phase.points, 1) + (index & 1) * pattern.shift +
                    index * pattern.shear) /
                   pattern.spacing;
    scratch.phases()[index] = phase;
  }
}

/// The starts of the even rows and of the odd, each on a line of one slope.
struct Lines {
  double shear;
  Vec at_row_zero;

  [[nodiscard]] SORTIE_INLINE int columns_gained(const RowPhase* phases, int row) const {
    return static_cast<int>(
        math::nearest_whole(phases[row].offset - row * shear - at_row_zero(row & 1)));
  }
};

/// How well the phases agree at a slope, and where its lines then lie, to a sixteenth of a column.
SORTIE_OUTLINED double agreement(const RowPhase* phases, int rows, Lines& lines) {
  constexpr int kTries = 16;
  double total = 0;
  for (int parity = 0; parity < 2; ++parity) {
    Vec sum = Vec::Zero();
    for (int row = parity; row < rows; row += 2) {
      if (phases[row].points > 0)
        sum += unit(2 * math::kPi * (phases[row].offset - row * lines.shear));
    }
    total += ::sqrt(sum.squaredNorm());
    Vec best(1, 0);
    lines.at_row_zero(parity) = 0;
    for (int k = 1; k < kTries; ++k) {
      const Vec direction = unit(2 * math::kPi * k / kTries);
      if (direction.dot(sum) <= best.dot(sum)) continue;
      best = direction;
      lines.at_row_zero(parity) = static_cast<double>(k) / kTries;
    }
  }
  return total;
}

/// Moves each line up to its first point. Returns how many slots then lie before the rows' first
/// points.
SORTIE_OUTLINED int close_up(const RowPhase* phases, int rows, Lines& lines) {
  int empty = 0;
  for (int parity = 0; parity < 2; ++parity) {
    int least = 1 << 20;
    int sum = 0;
    int count = 0;
    for (int row = parity; row < rows; row += 2) {
      if (phases[row].points == 0) continue;
      const int first = phases[row].first_column + lines.columns_gained(phases, row);
      least = min(least, first);
      sum += first;
      ++count;
    }
    if (count == 0) continue;
    lines.at_row_zero(parity) += least;
    empty += sum - count * least;
  }
  return empty;
}

SORTIE_OUTLINED Lines best_lines(const RowPhase* phases, int rows, double shear,
                                 bool shear_is_free) {
  constexpr double kByChance = 1;   // What trying other slopes gains on phases that are random.
  constexpr int kSlopesPerRow = 3;  // More rows resolve the slope more finely.
  constexpr int kMostSlopes = 64;
  constexpr int kSlotsToSwitch = 2;   // Another slope must save more empty slots than this.
  constexpr double kMostShift = 0.9;  // Between the even and the odd rows, in columns.
  Lines best{.shear = shear, .at_row_zero = Vec::Zero()};
  double most = agreement(phases, rows, best) + kByChance;
  const int slopes = shear_is_free ? min(kSlopesPerRow * rows, kMostSlopes) : 0;
  for (int k = 0; k < slopes; ++k) {
    Lines lines{.shear = 0.5 * k / slopes - 0.25, .at_row_zero = Vec::Zero()};
    if (const double value = agreement(phases, rows, lines); value > most) {
      most = value;
      best = lines;
    }
  }
  // Slopes half a column apart give the same slots. The one that follows the rows' ends is taken.
  const Lines found = best;
  int fewest = close_up(phases, rows, best);
  for (int halves = -2; shear_is_free && halves <= 2; ++halves) {
    Lines lines{.shear = found.shear + halves / 2.0,
                .at_row_zero = found.at_row_zero - Vec(0, halves / 2.0)};
    if (const int empty = close_up(phases, rows, lines); empty + kSlotsToSwitch < fewest) {
      fewest = empty + kSlotsToSwitch;
      best = lines;
    }
  }
  Vec& at = best.at_row_zero;
  while (::fabs(at(1) - at(0)) > kMostShift) at(at(1) > at(0) ? 1 : 0) -= 1;
  return best;
}

}  // namespace phasing

SORTIE_OUTLINED void rephase(const Survey& survey, Fit& fit, FitWorkspace& scratch,
                             int max_columns) {
  Pattern& pattern = fit.pattern;
  if (pattern.far_end > 0) return;
  phasing::measure(survey, fit, scratch);
  const RowPhase* phases = scratch.phases();
  const phasing::Lines lines = phasing::best_lines(
      phases, pattern.rows, pattern.shear / pattern.spacing, !survey.prior.pins(kShear));

  int least = max_columns;
  int most = -max_columns;
  for (int row = 0; row < pattern.rows; ++row) {
    if (phases[row].points == 0) continue;
    least = min(least, lines.columns_gained(phases, row));
    most = max(most, lines.columns_gained(phases, row));
  }
  if (least == most) return;  // Where they all begin is for the climb to settle.

  pattern.origin += lines.at_row_zero(0) * pattern.spacing * unit(pattern.heading);
  pattern.shift = (lines.at_row_zero(1) - lines.at_row_zero(0)) * pattern.spacing;
  pattern.shear = lines.shear * pattern.spacing;
  for (int point = 0; point < fit.points; ++point) {
    Label& label = fit.labels[point];
    if (!label.is_mine()) continue;
    const int column = label.column + lines.columns_gained(phases, label.row);
    label = column >= 0 && column < max_columns ? Label::of(label.row, column) : Label{};
  }
}

}  // namespace sortie::minefield
