#pragma once

// The noise-free layout of a field: parallel rows that each follow the same arc.

#include <cassert>
#include <cstdint>

#include "kernels/geometry/algebra.hpp"

namespace sortie::minefield {

/// The continuous parameters, in the order of every Jacobian and covariance.
enum Parameter : std::uint8_t {
  kOriginX,
  kOriginY,
  kHeading,
  kSpacing,
  kRowSpacing,
  kShift,
  kTurn,
  kShear
};
inline constexpr int kParameters = kShear + 1;
using ParameterVector = Matrix<kParameters, 1>;

/// One column of the mean arc, for a spacing of 1.
struct ArcPoint {
  Vec tangent;  // t_j: the direction of the step that ends here.
  Vec offset;   // m_j / C1: from the row's start.
};

/// Angles are in radians, counter-clockwise from +x. Rows stack to the left of the heading.
struct Pattern {
  Vec origin;          // o: where row 0 starts.
  double heading;      // θ
  double spacing;      // C1: between the mines of a row.
  double row_spacing;  // C2
  double shift;        // ν: how much further along the odd rows start.
  double turn;         // α: the change of heading before each step, the first included.
  int rows, columns;
  double shear = 0;  // How much further along each row starts than the one before.
  // Where rows alternate, those of one parity are laid backwards, from column `far_end` - 1.
  int far_end = 0, backward_parity = 0;

  [[nodiscard]] SORTIE_INLINE bool runs_backward(int row) const {
    return far_end > 0 && (row & 1) == backward_parity;
  }

  /// `along` is the unit vector of the heading.
  [[nodiscard]] SORTIE_INLINE Vec row_offset(int row, const Vec& along) const {
    return from_frame(along, {(row & 1) * shift + row * shear, row * row_spacing});
  }
  [[nodiscard]] SORTIE_INLINE Vec row_start(int row) const {
    return origin + row_offset(row, unit(heading));
  }
  /// Where a mine would lie without noise. `arc` is this pattern's own.
  [[nodiscard]] SORTIE_INLINE Vec slot(int row, int column, const ArcPoint* arc) const {
    return origin + row_offset(row, arc[0].tangent) + spacing * arc[column].offset;
  }

  [[nodiscard]] SORTIE_INLINE ParameterVector parameters() const {
    ParameterVector values;
    values.head<2>() = origin;
    values(kHeading) = heading;
    values(kSpacing) = spacing;
    values(kRowSpacing) = row_spacing;
    values(kShift) = shift;
    values(kTurn) = turn;
    values(kShear) = shear;
    return values;
  }

  SORTIE_INLINE void operator+=(const ParameterVector& step) {
    origin += step.head<2>();
    heading += step(kHeading);
    spacing += step(kSpacing);
    row_spacing += step(kRowSpacing);
    shift += step(kShift);
    turn += step(kTurn);
    shear += step(kShear);
  }
};

SORTIE_OUTLINED void trace_arc(const Pattern& pattern, int columns, ArcPoint* arc) {
  const Vec turn = unit(pattern.turn);
  ArcPoint point{.tangent = unit(pattern.heading), .offset = {0, 0}};
  for (int column = 0; column < columns; ++column) {
    arc[column] = point;
    point.tangent = from_frame(turn, point.tangent);
    point.offset += point.tangent;
  }
}

/// The slot that a point is taken to fill.
struct alignas(std::int32_t) Label {
  std::int16_t row = -1;
  std::int16_t column = -1;  // Negative for clutter.

  SORTIE_INLINE static Label of(int row, int column) {
    assert(abs(row) <= INT16_MAX && abs(column) <= INT16_MAX);
    return {.row = static_cast<std::int16_t>(row), .column = static_cast<std::int16_t>(column)};
  }

  [[nodiscard]] SORTIE_INLINE bool is_mine() const { return column >= 0; }
  SORTIE_INLINE bool operator==(const Label& other) const {
    return row == other.row && column == other.column;
  }
};

}  // namespace sortie::minefield
