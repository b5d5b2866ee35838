#pragma once

// How a fit compares with the true pattern. Only the scoring of a study may use any of this.

#include <cstdint>
#include <limits>

#include "kernels/missions/minefield/field.hpp"

namespace sortie::minefield {

/// A pattern's noise-free slots.
struct Lattice {
  const Pattern& pattern;
  const ArcPoint* arc;

  /// The way that the layer went.
  [[nodiscard]] SORTIE_INLINE Vec direction(int row, int column) const {
    return pattern.runs_backward(row) ? Vec(-arc[column].tangent) : arc[column].tangent;
  }

  [[nodiscard]] SORTIE_INLINE bool has_slot_near(const Vec& place, const Vec& way,
                                                 double radius) const {
    constexpr double kCos15Degrees = 0.9659258262890683;
    for (int column = 0; column < pattern.columns; ++column) {
      for (int row = 0; row < pattern.rows; ++row) {
        if (direction(row, column).dot(way) >= kCos15Degrees &&
            (pattern.slot(row, column, arc) - place).squaredNorm() <= radius * radius)
          return true;
      }
    }
    return false;
  }
};

/// Whether 80% of the slots of `from` in the window have one of `to` near them, laid the same way.
template <LaneTeam Team>
SORTIE_OUTLINED bool mostly_matches(const Team& team, const Window& window, const Lattice& from,
                                    const Lattice& to, double radius) {
  constexpr int kFifthsMatched = 4;  // This is part of the definition of the metric `recovered`.
  int inside = 0;
  int matched = 0;
  team.for_each_index(from.pattern.rows * from.pattern.columns, [&](int slot) SORTIE_LAMBDA {
    const int column = slot % from.pattern.columns;
    const Vec place = from.pattern.slot(slot / from.pattern.columns, column, from.arc);
    if (!window.contains(place)) return;
    ++inside;
    matched += static_cast<int>(
        to.has_slot_near(place, from.direction(slot / from.pattern.columns, column), radius));
  });
  inside = team.sum(inside);
  matched = team.sum(matched);
  return inside > 0 && 5 * matched >= kFifthsMatched * inside;
}

/// A fit has recovered the field if each mostly matches the other, to within a third of the smaller
/// spacing. That depends on neither the labels nor the numbering of the slots.
template <LaneTeam Team>
SORTIE_INLINE bool is_recovered(const Team& team, const Window& window, const Lattice& truth,
                                const Lattice& fitted) {
  const double radius = min(truth.pattern.spacing, truth.pattern.row_spacing) / 3;
  return mostly_matches(team, window, truth, fitted, radius) &&
         mostly_matches(team, window, fitted, truth, radius);
}

/// What a fit adds to the true number of a slot.
struct Renumbering {
  int rows = 0;
  Lead columns{};  // By the true row.
  /// Unless it is null, each row is numbered as this fit numbers the first of its points: loose
  /// rows have no columns in common, and alternating ones no direction.
  const Fit* by_row = nullptr;

  struct TrueSlot {
    int row, column;
  };

  [[nodiscard]] SORTIE_INLINE TrueSlot of(const Fit& truth, Label slot) const {
    TrueSlot renumbered{.row = slot.row + rows, .column = slot.column + columns.of_row(slot.row)};
    if (by_row == nullptr) return renumbered;
    const int way = unit(by_row->pattern.heading - truth.pattern.heading).x() < 0 ? -1 : 1;
    for (int point = 0; point < truth.points; ++point) {
      const Label real = truth.labels[point];
      const Label fitted = by_row->labels[point];
      if (real.is_mine() && real.row == slot.row && fitted.is_mine())
        return {.row = fitted.row, .column = fitted.column + way * (slot.column - real.column)};
    }
    return renumbered;
  }
};

enum class Vote : std::uint8_t { kRows, kEvenColumns, kOddColumns };

/// The commonest difference between fitted and true labels: the least, in a tie, and 0 if none.
template <LaneTeam Team>
SORTIE_OUTLINED int commonest_difference(const Team& team, const Fit& truth, const Fit& fit,
                                         Vote vote) {
  constexpr int kAbstains = std::numeric_limits<int>::max();
  const auto difference = [&](int point) SORTIE_LAMBDA {
    const Label real = truth.labels[point];
    const Label fitted = fit.labels[point];
    if (!real.is_mine() || !fitted.is_mine()) return kAbstains;
    if (vote == Vote::kRows) return fitted.row - real.row;
    return ((real.row & 1) != 0) == (vote == Vote::kOddColumns) ? fitted.column - real.column
                                                                : kAbstains;
  };
  int most = 0;
  int choice = 0;
  team.for_each_index(fit.points, [&](int point) SORTIE_LAMBDA {
    const int own = difference(point);
    if (own == kAbstains || (most > 0 && own == choice)) return;
    int votes = 0;
    for (int other = 0; other < fit.points; ++other)
      votes += static_cast<int>(difference(other) == own);
    if (votes < most || (votes == most && own > choice)) return;
    most = votes;
    choice = own;
  });
  const int most_of_all = -team.least(-most);
  return team.least(most == most_of_all ? choice : kAbstains);
}

template <LaneTeam Team>
SORTIE_INLINE Renumbering renumbering(const Team& team, const Field& field, const Fit& fit) {
  const Fit& truth = field.truth;
  const bool loose = field.survey.noise.start > 0 || field.survey.noise.slip > 0 ||
                     truth.pattern.shear != 0 || truth.pattern.far_end > 0;
  return {.rows = commonest_difference(team, truth, fit, Vote::kRows),
          .columns = {.even = commonest_difference(team, truth, fit, Vote::kEvenColumns),
                      .odd = commonest_difference(team, truth, fit, Vote::kOddColumns)},
          .by_row = loose || fit.pattern.shear != 0 ? &fit : nullptr};
}

}  // namespace sortie::minefield
