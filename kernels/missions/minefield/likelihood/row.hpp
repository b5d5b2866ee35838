#pragma once

// A row of a fit, as one lane sees it. The search takes a row on each lane, in single precision.
// Final estimates take a row on each member of the team, in double. Both run the same code.

#include <array>
#include <cstdint>

#include "kernels/core/team.hpp"
#include "kernels/missions/minefield/model/survey.hpp"

namespace sortie::minefield {

template <class Team, class T>
struct Precision;

template <class Team>
struct Precision<Team, float> {
  using Number = float;
  using Real = Team::Float;
  using Int = Team::Int;
  using Mask = Team::Mask;

  SORTIE_INLINE static Real real(Int whole) { return to_float(whole); }

  /// Calls `visit(each lane's index, the first lane's)`. Lanes past the end repeat the last index.
  template <class Visit>
  SORTIE_INLINE static void for_each(const Team& team, int count, const Visit& visit) {
    team.for_each_strip({.right = count, .top = 1}, [&](const Strip<Team>& strip) SORTIE_LAMBDA {
      visit(min(strip.column, Int(count - 1)), strip.x);
    });
  }
};

template <class Team>
struct Precision<Team, double> {
  using Number = double;
  using Real = double;
  using Int = std::int32_t;
  using Mask = bool;

  SORTIE_INLINE static Real real(Int whole) { return whole; }

  template <class Visit>
  SORTIE_INLINE static void for_each(const Team& team, int count, const Visit& visit) {
    team.for_each_index(count, [&](int index) SORTIE_LAMBDA { visit(index, index); });
  }
};

inline constexpr std::int32_t kEmpty = -1;

/// What all rows of a fit share. Lanes gather it field by field, so it is flat.
template <class Real>
struct RowModel {
  Real origin_x, origin_y;
  Real cos, sin;                // Of the heading.
  Real turn_sin, turn_versine;  // 1 - cos α keeps the digits that cos α would lose.
  Real spacing, row_spacing, shift, shear;
  Real step_variance, turn_variance, placement_variance, heading_variance;
  Real start_xx, start_xy, start_yy;  // The covariance of a row's start.
  Real detection_probability;

  [[nodiscard]] SORTIE_INLINE Pair<Real> along() const { return {cos, sin}; }
};

/// Which of a row's slots to go through, in the order in which they were laid.
template <class Int>
struct RowSpan {
  Int draft, index;
  Int first_slot;  // Where its column 0 is among the occupants.
  Int first;       // The column at which the layer began.
  Int way;         // 1, or -1 for a row that was laid backwards.
  Int length;
};

template <class P>
struct Row {
  using Real = P::Real;
  using Int = P::Int;
  using Number = P::Number;

  RowModel<Real> model;
  RowSpan<Int> span;
  Int labelled;                   // Only so many of its first slots can hold a point.
  const std::int32_t* occupants;  // Each slot's point, or kEmpty.
  const Number* coordinates;      // The x and y of each point.
  const BasicWindow<Number>& window;

  [[nodiscard]] SORTIE_INLINE Int column_laid(int order) const {
    return span.first + span.way * order;
  }
  [[nodiscard]] SORTIE_INLINE Int occupant(int order) const {
    const auto exists = order < labelled;
    return select(exists, gather(occupants, only_if(exists, span.first_slot + column_laid(order))),
                  Int(kEmpty));
  }
  [[nodiscard]] SORTIE_INLINE Pair<Real> place_of(Int point) const {
    return {gather(coordinates, point + point), gather(coordinates + 1, point + point)};
  }

  /// q: the chance that a mine with this distribution lies outside the window, or is missed inside.
  [[nodiscard]] SORTIE_INLINE Real miss_chance(const Ellipse<Real>& mine) const {
    const Real p = model.detection_probability;
    return max(multiply_add(p, window.chance_outside(mine), Number{1} - p),
               Real(static_cast<Number>(kLeastMissChance)));
  }
};

/// The layer as it would walk along a row without noise.
template <class P>
class MeanWalk {
 public:
  using Real = P::Real;
  using Number = P::Number;

  /// At the first column that is laid.
  SORTIE_INLINE explicit MeanWalk(const Row<P>& row)
      : model_(row.model),
        row_(P::real(row.span.index)),
        parity_(P::real(row.span.index & 1)),
        row_start_(multiply_add(multiply_add(parity_, model_.shift, row_ * model_.shear),
                                model_.along(), row_ * model_.row_spacing * left(model_.along()))),
        turn_sin_(model_.turn_sin),
        stride_(turned(model_.along())) {
    for (int column = 0; any_lane(column < row.span.first); ++column) {
      const auto walks = column < row.span.first;
      MeanWalk next = *this;
      next.step();
      stride_ = select(walks, next.stride_, stride_);
      offset_ = select(walks, next.offset_, offset_);
      by_turn_ = select(walks, next.by_turn_, by_turn_);
      turns_ = select(walks, next.turns_, turns_);
    }
    const auto backward = row.span.way < 0;
    way_ = P::real(row.span.way);
    turn_sin_ = way_ * turn_sin_;
    stride_ = select(backward, -turned(stride_), stride_);
    turns_ = select(backward, turns_ - Number{1}, turns_);
  }

  /// The direction of the next step.
  [[nodiscard]] SORTIE_INLINE Pair<Real> stride() const { return stride_; }

  SORTIE_INLINE void step() {
    offset_ = offset_ + stride_;
    by_turn_ = multiply_add(turns_, left(stride_), by_turn_);
    stride_ = turned(stride_);
    turns_ = turns_ + way_;
  }

  [[nodiscard]] SORTIE_INLINE Pair<Real> place() const {
    return Pair<Real>{model_.origin_x, model_.origin_y} + from_origin();
  }

  /// How the place moves with a parameter of the pattern.
  [[nodiscard]] SORTIE_INLINE Pair<Real> slope(int parameter) const {
    switch (parameter) {
      case kOriginX:
        return {Number{1}, Number{0}};
      case kOriginY:
        return {Number{0}, Number{1}};
      case kHeading:
        return left(from_origin());
      case kSpacing:
        return offset_;
      case kRowSpacing:
        return row_ * left(model_.along());
      case kShift:
        return parity_ * model_.along();
      case kTurn:
        return model_.spacing * by_turn_;
      default:
        return row_ * model_.along();
    }
  }

 private:
  [[nodiscard]] SORTIE_INLINE Pair<Real> from_origin() const {
    return multiply_add(model_.spacing, offset_, row_start_);
  }
  [[nodiscard]] SORTIE_INLINE Pair<Real> turned(Pair<Real> v) const {
    return multiply_add(turn_sin_, left(v), multiply_add(-model_.turn_versine, v, v));
  }

  const RowModel<Real>& model_;
  Real row_, parity_;
  Pair<Real> row_start_;  // From the origin.
  Real turn_sin_;
  Pair<Real> stride_;
  Pair<Real> offset_{Number{0}, Number{0}};   // From the row's start, for a spacing of 1.
  Pair<Real> by_turn_{Number{0}, Number{0}};  // ∂ offset / ∂α.
  Real turns_ = Number{1};  // How many times α the next step is turned from the heading.
  Real way_ = Number{1};
};

}  // namespace sortie::minefield
