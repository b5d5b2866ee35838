#pragma once

// A fit, and the changes that renumber its slots.

#include <cstddef>
#include <cstdint>
#include <span>

#include "kernels/missions/minefield/model/fit_settings.hpp"
#include "kernels/missions/minefield/model/pattern.hpp"

namespace sortie::minefield {

/// Whether a pattern lies within the search's limits. One that holds a NaN does not.
SORTIE_INLINE bool admits(const FitSettings& settings, const Pattern& pattern) {
  return settings.admits_spacing(pattern.spacing) && settings.admits_spacing(pattern.row_spacing) &&
         ::fabs(pattern.shift) <= pattern.spacing &&
         ::fabs(pattern.turn) <= 2 * settings.max_turn && pattern.rows >= 2 &&
         pattern.rows <= settings.max_rows;
}

/// Fewer labelled points than this make no pattern.
inline constexpr int kLeastMines = 3;
/// The log-likelihood of no fit.
inline constexpr double kNoFit = -1e300;

/// A pattern and a label for each point. The labels lie in a workspace, so a copy shares them.
struct Fit {
  Pattern pattern;
  double log_likelihood;
  Label* labels;
  int points;

  [[nodiscard]] SORTIE_INLINE bool exists() const { return log_likelihood > kNoFit; }

  [[nodiscard]] SORTIE_INLINE std::span<Label> all_labels() const {
    return {labels, static_cast<std::size_t>(points)};
  }

  /// Copies the labels themselves.
  SORTIE_INLINE void assign(const Fit& other) {
    pattern = other.pattern;
    log_likelihood = other.log_likelihood;
    points = other.points;
    for (const Label* from = other.labels; Label& label : all_labels()) label = *from++;
  }

  SORTIE_INLINE void clear_labels() const {
    for (Label& label : all_labels()) label = {};
  }

  [[nodiscard]] SORTIE_INLINE bool has_labels_of(const Fit& other) const {
    for (int point = 0; point < points; ++point) {
      if (!(labels[point] == other.labels[point])) return false;
    }
    return true;
  }
};

/// The slots that hold points.
struct Occupied {
  int mines, first_row, last_row, first_column, columns;
};

SORTIE_INLINE Occupied occupied(const Fit& fit) {
  Occupied slots{.mines = 0,
                 .first_row = fit.pattern.rows,
                 .last_row = -1,
                 .first_column = 1 << 15,
                 .columns = 0};
  for (const Label label : fit.all_labels()) {
    if (!label.is_mine()) continue;
    ++slots.mines;
    slots.first_row = min<int>(slots.first_row, label.row);
    slots.last_row = max<int>(slots.last_row, label.row);
    slots.first_column = min<int>(slots.first_column, label.column);
    slots.columns = max(slots.columns, label.column + 1);
  }
  return slots;
}

/// The rows `first` to `last` of a pattern, numbered from 0. They may reach past its own.
SORTIE_INLINE void keep_rows(Pattern& pattern, int first, int last) {
  if (first != 0) pattern.origin = pattern.row_start(first);
  if ((first & 1) != 0) pattern.shift = -pattern.shift;
  pattern.backward_parity ^= first & 1;
  pattern.rows = last - first + 1;
}

/// Does the same to a fit, whose points in other rows become clutter.
SORTIE_OUTLINED void keep_rows(Fit& fit, int first, int last) {
  const bool keeps_labels = first == 0 && last >= fit.pattern.rows - 1;
  keep_rows(fit.pattern, first, last);
  if (keeps_labels) return;
  for (Label& label : fit.all_labels()) {
    const bool kept = label.is_mine() && label.row >= first && label.row <= last;
    label = kept ? Label::of(label.row - first, label.column) : Label{};
  }
}

/// How many columns earlier the even and the odd rows begin; later, where negative.
struct Lead {
  int even = 0, odd = 0;

  [[nodiscard]] SORTIE_INLINE int of_row(int row) const { return (row & 1) == 0 ? even : odd; }
};

/// Makes the rows begin earlier, with empty columns. That changes the likelihood, and not only the
/// numbering, because the drift of a row grows from its first column.
SORTIE_OUTLINED void add_columns(Fit& fit, Lead lead, int max_columns) {
  Pattern& pattern = fit.pattern;
  pattern.heading -= lead.even * pattern.turn;
  pattern.origin -=
      lead.even * pattern.spacing * unit(pattern.heading + (lead.even + 1) * pattern.turn / 2);
  pattern.shift += (lead.even - lead.odd) * pattern.spacing;
  if (pattern.far_end > 0)
    pattern.far_end =
        min(max(pattern.far_end + lead.of_row(pattern.backward_parity), 1), max_columns);
  for (Label& label : fit.all_labels()) {
    const int column = label.column + lead.of_row(label.row);
    const bool kept = label.is_mine() && column >= 0 &&
                      column < (pattern.runs_backward(label.row) ? pattern.far_end : max_columns);
    label = kept ? Label::of(label.row, column) : Label{};
  }
}

}  // namespace sortie::minefield
