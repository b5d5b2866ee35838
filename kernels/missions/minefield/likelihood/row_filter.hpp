#pragma once

// One row's Gaussian (eq. 5-7 of Zhang et al.) as a Kalman filter and smoother. The state is the
// layer's drift from the mean arc: x, y and heading. The cost is linear in the columns. A point's x
// and y have independent errors, so they are taken in one after the other, with no matrix to
// invert.
//
// The filter and the smoother are linear in their data. So the columns of the mean's Jacobian are
// passed through them beside the residuals. The filtered columns give the normal equations of least
// squares, and the smoothed ones say how a prediction moves when the pattern does.

#include <array>

#include "kernels/geometry/symmetric.hpp"
#include "kernels/missions/minefield/likelihood/row.hpp"

namespace sortie::minefield {

/// How many columns of data there are: the residual, then perhaps the Jacobian.
inline constexpr int kResidualAlone = 1;
inline constexpr int kWithJacobian = 1 + kParameters;

/// A value for each of the state's x, y and heading.
template <class Real>
using Triple = std::array<Real, 3>;
inline constexpr int kX = 0;
inline constexpr int kY = 1;
inline constexpr int kH = 2;

template <class Real>
SORTIE_INLINE Real dot(const Triple<Real>& a, const Triple<Real>& b) {
  return multiply_add(a[kX], b[kX], multiply_add(a[kY], b[kY], a[kH] * b[kH]));
}
template <class Real>
SORTIE_INLINE Triple<Real> row_of(const Symmetric<Real, 3>& matrix, int row) {
  return {matrix(row, kX), matrix(row, kY), matrix(row, kH)};
}

/// The Gaussian distribution of how far a row starts from where the pattern puts it. It has one
/// mean for each column of data.
template <class Real, int kWidth>
struct RowStart {
  std::array<Pair<Real>, kWidth> means;
  Real xx, xy, yy;

  SORTIE_INLINE static RowStart of(const RowModel<Real>& model) {
    return {filled<kWidth>(Pair<Real>{0.0F, 0.0F}), model.start_xx, model.start_xy, model.start_yy};
  }
};

/// What the filter does with one coordinate of a slot. Where the slot is empty, the weight and the
/// gain are 0, and the "point" is the origin of coordinates.
template <class Real, int kWidth>
struct Update {
  Triple<Real> covariance;              // Of the state with that coordinate, before the update.
  std::array<Real, kWidth> innovation;  // r
  Real weight;                          // 1/S

  [[nodiscard]] SORTIE_INLINE Triple<Real> gain() const {  // K
    return {covariance[kX] * weight, covariance[kY] * weight, covariance[kH] * weight};
  }
};

template <class Real, int kWidth>
struct FilterStep {
  Pair<Real> lever;  // How far the step to this slot moves the layer for a radian of error.
  std::array<Update<Real, kWidth>, 2> updates;  // Of x, and then of y.

  [[nodiscard]] SORTIE_INLINE auto is_seen() const { return updates[kX].weight > Real(0.0F); }
};

template <class P, int kWidth>
class DriftFilter {
 public:
  using Real = P::Real;
  using Number = P::Number;

  SORTIE_INLINE DriftFilter(const RowModel<Real>& model, const RowStart<Real, kWidth>& start)
      : model_(model), drifts_(generated<kWidth>([&](std::size_t j) SORTIE_LAMBDA {
          return Triple<Real>{start.means[j].x, start.means[j].y, Number{0}};
        })) {
    covariance_(kX, kX) = start.xx;
    covariance_(kX, kY) = start.xy;
    covariance_(kY, kY) = start.yy;
    covariance_(kH, kH) = model.heading_variance;
  }

  /// The layer turns, and then walks.
  SORTIE_INLINE void walk(Pair<Real> stride, Pair<Real> lever) {
    SORTIE_UNROLL
    for (int j = 0; j < kWidth; ++j) {
      Triple<Real>& drift = drifts_[j];
      drift[kX] = multiply_add(lever.x, drift[kH], drift[kX]);
      drift[kY] = multiply_add(lever.y, drift[kH], drift[kY]);
    }
    Symmetric<Real, 3>& p = covariance_;
    p(kH, kH) = p(kH, kH) + model_.turn_variance;
    const Pair<Real> before{p(kX, kH), p(kY, kH)};
    const Pair<Real> after = multiply_add(p(kH, kH), lever, before);
    const Pair<Real> of_step = model_.step_variance * stride;
    p(kX, kX) =
        multiply_add(lever.x, before.x + after.x, multiply_add(of_step.x, stride.x, p(kX, kX)));
    p(kY, kY) =
        multiply_add(lever.y, before.y + after.y, multiply_add(of_step.y, stride.y, p(kY, kY)));
    p(kX, kY) =
        multiply_add(lever.x, before.y,
                     multiply_add(lever.y, after.x, multiply_add(of_step.x, stride.y, p(kX, kY))));
    p(kX, kH) = after.x;
    p(kY, kH) = after.y;
  }

  /// Takes in one coordinate of the data, on the lanes where there is a point.
  template <int kAxis>
  SORTIE_INLINE Update<Real, kWidth> observe(const std::array<Pair<Real>, kWidth>& data,
                                             P::Mask seen) {
    Update<Real, kWidth> update{.covariance = row_of(covariance_, kAxis),
                                .innovation = generated<kWidth>([&](std::size_t j) SORTIE_LAMBDA {
                                  return (kAxis == kX ? data[j].x : data[j].y) - drifts_[j][kAxis];
                                }),
                                .weight = Number{0}};
    if (!any_lane(seen)) return update;

    const Real noise = model_.placement_variance;
    update.weight = only_if(seen, Number{1} / max(update.covariance[kAxis] + noise, noise));
    const Triple<Real> gain = update.gain();
    // The coordinate's own row of P - K H P is σ² K, a form that does not cancel where σ is small.
    const Real kept = select(seen, noise * update.weight, Real(Number{1}));
    SORTIE_UNROLL
    for (int i = 0; i < 3; ++i) {
      SORTIE_UNROLL
      for (int j = 0; j < kWidth; ++j)
        drifts_[j][i] = multiply_add(gain[i], update.innovation[j], drifts_[j][i]);
      SORTIE_UNROLL
      for (int k = 0; k <= i; ++k) {
        Real& entry = covariance_(i, k);
        entry = i == kAxis || k == kAxis ? kept * entry
                                         : multiply_add(-gain[i], update.covariance[k], entry);
      }
    }
    return update;
  }

 private:
  const RowModel<Real>& model_;
  std::array<Triple<Real>, kWidth> drifts_;
  Symmetric<Real, 3> covariance_;
};

/// The forward pass. It calls `visit(order, step)` for each slot, in the order in which they were
/// laid, and returns how many there are in the longest of the lanes' rows.
template <int kWidth, class P, class Visit>
SORTIE_INLINE int filter(const Row<P>& row, const RowStart<typename P::Real, kWidth>& start,
                         const Visit& visit) {
  using Real = P::Real;
  DriftFilter<P, kWidth> drift(row.model, start);
  MeanWalk<P> layer(row);
  Pair<Real> lever{0.0F, 0.0F};
  int order = 0;
  for (; any_lane(order < row.span.length); ++order) {
    const auto point = row.occupant(order);
    const auto seen = point >= 0;
    Pair<Real> place{0.0F, 0.0F};
    if (any_lane(seen)) place = select(seen, row.place_of(only_if(seen, point)), place);
    const auto data = generated<kWidth>([&](std::size_t j) SORTIE_LAMBDA {
      return j == 0 ? place - layer.place() : layer.slope(static_cast<int>(j) - 1);
    });
    visit(order, FilterStep<Real, kWidth>{lever,
                                          {drift.template observe<kX>(data, seen),
                                           drift.template observe<kY>(data, seen)}});
    lever = row.model.spacing * left(layer.stride());
    drift.walk(layer.stride(), lever);
    layer.step();
  }
  return order;
}

/// The Bryson-Frazier smoother, which never inverts P, since P is singular in the first two
/// columns. It goes through the filter's steps, the last first.
template <class P, int kWidth>
class DriftSmoother {
 public:
  using Real = P::Real;

  /// For a step that is still to be passed, and whose slot is empty.
  [[nodiscard]] SORTIE_INLINE Ellipse<Real> mine_at(const FilterStep<Real, kWidth>& step,
                                                    Real placement_variance) const {
    Ellipse<Real> mine =
        given_later(-left_over(step, 0), step.updates[kX].covariance, step.updates[kY].covariance);
    mine.xx = max(mine.xx + placement_variance, placement_variance);
    mine.yy = max(mine.yy + placement_variance, placement_variance);
    return mine;
  }
  /// How that mine's mean moves with a parameter of the pattern.
  [[nodiscard]] SORTIE_INLINE Pair<Real> slope_at(const FilterStep<Real, kWidth>& step,
                                                  int parameter) const {
    return left_over(step, 1 + parameter);
  }

  SORTIE_INLINE void pass(const FilterStep<Real, kWidth>& step) {
    if (any_lane(step.is_seen())) {
      undo<kY>(step.updates[kY]);
      undo<kX>(step.updates[kX]);
      has_points_ = true;
    }
    if (!has_points_) return;
    const auto along_lever = [&](const Triple<Real>& v) SORTIE_LAMBDA {
      return multiply_add(step.lever.x, v[kX], multiply_add(step.lever.y, v[kY], v[kH]));
    };
    SORTIE_UNROLL
    for (int j = 0; j < kWidth; ++j) pulls_[j][kH] = along_lever(pulls_[j]);
    const Triple<Real> last = generated<3>([&](std::size_t i) SORTIE_LAMBDA {
      return along_lever(row_of(information_, static_cast<int>(i)));
    });
    information_(kX, kH) = last[kX];
    information_(kY, kH) = last[kY];
    information_(kH, kH) = along_lever(last);
  }

  /// Once all steps are passed: the row's start, given its points.
  [[nodiscard]] SORTIE_INLINE RowStart<Real, kWidth> given_points(
      const RowStart<Real, kWidth>& start) const {
    const Triple<Real> x{start.xx, start.xy, 0.0F};
    const Triple<Real> y{start.xy, start.yy, 0.0F};
    const Ellipse<Real> spread = given_later(start.means[0], x, y);
    return {generated<kWidth>([&](std::size_t j) SORTIE_LAMBDA {
              return start.means[j] + Pair<Real>{dot(x, pulls_[j]), dot(y, pulls_[j])};
            }),
            spread.xx, spread.xy, spread.yy};
  }

 private:
  /// A column of the data, less the drift that all the points imply.
  [[nodiscard]] SORTIE_INLINE Pair<Real> left_over(const FilterStep<Real, kWidth>& step,
                                                   int column) const {
    const auto on = [&](const Update<Real, kWidth>& update) SORTIE_LAMBDA {
      return update.innovation[column] - dot(update.covariance, pulls_[column]);
    };
    return {on(step.updates[kX]), on(step.updates[kY])};
  }

  /// With the covariance H (P - P B P) Hᵀ, from the two rows of H P.
  [[nodiscard]] SORTIE_INLINE Ellipse<Real> given_later(Pair<Real> mean, const Triple<Real>& x,
                                                        const Triple<Real>& y) const {
    if (!has_points_) return {mean, x[kX], x[kY], y[kY]};
    const Triple<Real> of_x = weighted(x);
    return {mean, x[kX] - dot(x, of_x), x[kY] - dot(y, of_x), y[kY] - dot(y, weighted(y))};
  }

  [[nodiscard]] SORTIE_INLINE Triple<Real> weighted(const Triple<Real>& v) const {
    return {dot(row_of(information_, kX), v), dot(row_of(information_, kY), v),
            dot(row_of(information_, kH), v)};
  }

  /// With C = I - K H: b ← Hᵀ r/S + Cᵀ b, and B ← Hᵀ H/S + Cᵀ B C.
  template <int kAxis>
  SORTIE_INLINE void undo(const Update<Real, kWidth>& update) {
    const Triple<Real> gain = update.gain();
    SORTIE_UNROLL
    for (int j = 0; j < kWidth; ++j) {
      pulls_[j][kAxis] = multiply_add(update.weight, update.innovation[j],
                                      pulls_[j][kAxis] - dot(gain, pulls_[j]));
    }
    const Triple<Real> of_gain = weighted(gain);
    SORTIE_UNROLL
    for (int i = 0; i < 3; ++i) information_(kAxis, i) = information_(kAxis, i) - of_gain[i];
    information_(kAxis, kAxis) =
        information_(kAxis, kAxis) + (dot(gain, of_gain) - of_gain[kAxis] + update.weight);
  }

  std::array<Triple<Real>, kWidth> pulls_ = filled<kWidth>(filled<3>(Real(0.0F)));  // b
  Symmetric<Real, 3> information_;                                                  // B
  bool has_points_ = false;  // On any lane. Until then, b and B are 0.
};

}  // namespace sortie::minefield
