#pragma once

// A row's points fix its phase only up to whole columns. Where rows are loose, this numbers them
// anew, so that their starts lie as near to one line as they can.

#include <cstdint>

#include "kernels/missions/minefield/likelihood/drafts.hpp"

namespace sortie::minefield {

/// Where a row's points lie along it, against their slots.
struct RowPhase {
  double offset;
  std::int32_t points, first_column;
  Vec phasor, to_next_slope;  // Unit vectors: its phase at a slope, and how that then turns.
};

struct PhasingMemory {
  SORTIE_INLINE PhasingMemory(Arena& arena, const Capacity& capacity)
      : rows_each(capacity.rows()),
        columns_each(capacity.columns()),
        phases(arena.take<RowPhase>(kMostDrafts * rows_each)),
        arcs(arena.take<ArcPoint>(kMostDrafts * columns_each)) {}

  int rows_each, columns_each;  // For each draft.
  RowPhase* phases;
  ArcPoint* arcs;
};

namespace phasing {

/// Measures how far along from the origin each row's column 0 lies, in spacings.
SORTIE_INLINE void measure(const Draft& draft, ArcPoint* arc, RowPhase* phases) {
  const Pattern pattern = draft.fit.pattern;
  const int columns = occupied(draft.fit).columns;
  trace_arc(pattern, columns, arc);
  for (int row = 0; row < pattern.rows; ++row)
    phases[row] = {.offset = 0,
                   .points = 0,
                   .first_column = columns,
                   .phasor = {0, 0},
                   .to_next_slope = {0, 0}};
  for (int point = 0; point < draft.fit.points; ++point) {
    const auto [row, column] = draft.fit.labels[point];
    if (column < 0) continue;
    RowPhase& phase = phases[row];
    phase.offset +=
        arc[column].tangent.dot(draft.survey.points[point] - pattern.slot(row, column, arc));
    phase.first_column = min<int>(phase.first_column, column);
    ++phase.points;
  }
  for (int row = 0; row < pattern.rows; ++row) {
    RowPhase& phase = phases[row];
    phase.offset =
        (phase.offset / max(phase.points, 1) + (row & 1) * pattern.shift + row * pattern.shear) /
        pattern.spacing;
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

SORTIE_INLINE Vec phasor_at(const RowPhase* phases, int row, double shear) {
  return phases[row].points > 0 ? unit(2 * math::kPi * (phases[row].offset - row * shear))
                                : Vec(0, 0);
}

/// The sum of the phasors of the even rows, and that of the odd, as its columns.
template <class PhasorOf>
SORTIE_INLINE Matrix<2> resultants(int rows, const PhasorOf& phasor_of) {
  Vec even = Vec::Zero();
  Vec odd = Vec::Zero();
  SORTIE_ROLLED
  for (int row = 0; row < rows; ++row) {
    const Vec phasor = phasor_of(row);
    if ((row & 1) == 0) {
      even += phasor;
    } else {
      odd += phasor;
    }
  }
  Matrix<2> sums;
  sums.col(0) = even;
  sums.col(1) = odd;
  return sums;
}

SORTIE_INLINE double agreement(const Matrix<2>& resultants) {
  return ::sqrt(resultants.col(0).squaredNorm()) + ::sqrt(resultants.col(1).squaredNorm());
}

/// The phase of a resultant, to a sixteenth of a column.
SORTIE_INLINE double phase_of(const Vec& resultant) {
  constexpr int kTries = 16;
  const Vec to_next = unit(2 * math::kPi / kTries);
  Vec turned = resultant;
  double most = turned.x();
  int best = 0;
  SORTIE_ROLLED
  for (int k = 1; k < kTries; ++k) {
    turned = into_frame(to_next, turned);
    if (turned.x() <= most) continue;
    most = turned.x();
    best = k;
  }
  return static_cast<double>(best) / kTries;
}

/// The lines on which the phases agree best: at the given slope, unless another is clearly better.
SORTIE_OUTLINED Lines agreeing_lines(RowPhase* phases, int rows, double shear, bool shear_is_free) {
  constexpr double kByChance = 1;   // What trying other slopes gains on phases that are random.
  constexpr int kSlopesPerRow = 3;  // More rows resolve the slope more finely.
  constexpr int kMostSlopes = 64;
  constexpr double kFirstSlope = -0.25;
  Matrix<2> best =
      resultants(rows, [&](int row) SORTIE_LAMBDA { return phasor_at(phases, row, shear); });
  double most = agreement(best) + kByChance;
  const int slopes = shear_is_free ? min(kSlopesPerRow * rows, kMostSlopes) : 0;
  for (int row = 0; row < rows && slopes > 0; ++row) {
    phases[row].phasor = phasor_at(phases, row, kFirstSlope);
    phases[row].to_next_slope = unit(-math::kPi * row / slopes);
  }
  for (int k = 0; k < slopes; ++k) {
    const Matrix<2> sums = resultants(rows, [&](int row) SORTIE_LAMBDA {
      const Vec phasor = phases[row].phasor;
      phases[row].phasor = from_frame(phases[row].to_next_slope, phasor);
      return phasor;
    });
    if (const double value = agreement(sums); value > most) {
      most = value;
      best = sums;
      shear = kFirstSlope + 0.5 * k / slopes;
    }
  }
  return {.shear = shear, .at_row_zero = {phase_of(best.col(0)), phase_of(best.col(1))}};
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

SORTIE_OUTLINED Lines best_lines(RowPhase* phases, int rows, double shear, bool shear_is_free) {
  constexpr int kSlotsToSwitch = 2;   // Another slope must save more empty slots than this.
  constexpr double kMostShift = 0.9;  // Between the even and the odd rows, in columns.
  Lines best = agreeing_lines(phases, rows, shear, shear_is_free);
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

SORTIE_OUTLINED void rephase(Draft& draft, const PhasingMemory& memory, int max_columns) {
  Pattern& pattern = draft.fit.pattern;
  if (pattern.far_end > 0) return;
  RowPhase* const phases = memory.phases + draft.number * memory.rows_each;
  phasing::measure(draft, memory.arcs + draft.number * memory.columns_each, phases);
  const phasing::Lines lines = phasing::best_lines(
      phases, pattern.rows, pattern.shear / pattern.spacing, !draft.survey.prior.pins(kShear));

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
  for (Label& label : draft.fit.all_labels()) {
    if (!label.is_mine()) continue;
    const int column = label.column + lines.columns_gained(phases, label.row);
    label = column >= 0 && column < max_columns ? Label::of(label.row, column) : Label{};
  }
}

}  // namespace sortie::minefield
