#pragma once

// One row's Gaussian (eq. 5-7 of Zhang et al.) as a Kalman filter and smoother. The state is the
// layer's drift from the mean arc: two coordinates and a heading. The cost is linear in the
// columns.
//
// The filter and the smoother are linear in their data. So the columns of the mean's Jacobian are
// passed through them beside the residuals. The filtered columns give the normal equations of least
// squares, and the smoothed ones say how a prediction moves when the pattern does.

#include <cassert>
#include <cstdint>

#include "kernels/missions/minefield/model/pattern.hpp"
#include "kernels/missions/minefield/model/survey.hpp"

namespace sortie::minefield {

/// How many columns of data there are: the residual, then perhaps the Jacobian.
inline constexpr int kResidualAlone = 1;
inline constexpr int kWithJacobian = 1 + kParameters;

inline constexpr std::int32_t kEmpty = -1;

/// A floor on determinants, which keeps their logarithms finite.
inline constexpr double kLeastDeterminant = 1e-90;

/// The Gaussian distribution of how far a row starts from where the pattern puts it. It has one
/// mean for each column of data.
template <int kWidth>
struct RowStart {
  Matrix<2, kWidth> mean = Matrix<2, kWidth>::Zero();
  Matrix<2> covariance = Matrix<2>::Zero();
};

/// A row of a pattern, with the points that are labelled as its mines.
struct Row {
  const Survey& survey;
  const Pattern& pattern;
  const ArcPoint* arc;
  const std::int32_t* occupants;  // Each column's point, or kEmpty.
  int index;
  int first, columns;  // Its columns run from `first` up to `columns`.
  bool backward;       // It was laid from its last column.

  [[nodiscard]] SORTIE_INLINE int length() const { return columns - first; }
  [[nodiscard]] SORTIE_INLINE int column_laid(int order) const {
    return backward ? columns - 1 - order : first + order;
  }

  [[nodiscard]] SORTIE_INLINE bool is_seen(int column) const {
    assert(column >= first && column < columns);
    return occupants[column] != kEmpty;
  }

  [[nodiscard]] SORTIE_INLINE Vec mean(int column) const {
    return pattern.slot(index, column, arc);
  }

  [[nodiscard]] SORTIE_INLINE Matrix<2, kParameters> jacobian(int column) const {
    Matrix<2, kParameters> by;
    by.col(kOriginX) = Vec(1, 0);
    by.col(kOriginY) = Vec(0, 1);
    by.col(kHeading) = left(mean(column) - pattern.origin);
    by.col(kSpacing) = arc[column].offset;
    by.col(kRowSpacing) = static_cast<double>(index) * left(arc[0].tangent);
    by.col(kShift) = static_cast<double>(index & 1) * arc[0].tangent;
    by.col(kTurn) = pattern.spacing * arc[column].by_turn;
    by.col(kShear) = static_cast<double>(index) * arc[0].tangent;
    return by;
  }

  /// The direction of the step that ends at a column.
  [[nodiscard]] SORTIE_INLINE const Vec& stride(int column) const {
    return arc[column + static_cast<int>(backward)].tangent;
  }
  /// How far that step moves the layer for each radian by which the heading is wrong.
  [[nodiscard]] SORTIE_INLINE Vec lever(int column) const {
    return pattern.spacing * left(stride(column));
  }

  /// The covariance of independent errors with these standard deviations along the row and across
  /// it.
  [[nodiscard]] SORTIE_INLINE Matrix<2> covariance_of(double along, double across) const {
    const Vec first = along * arc[0].tangent;
    const Vec second = across * left(arc[0].tangent);
    return first * first.transpose() + second * second.transpose();
  }
  [[nodiscard]] SORTIE_INLINE Matrix<2> own_start_covariance() const {
    return covariance_of(survey.noise.start, 0);
  }
  [[nodiscard]] SORTIE_INLINE Matrix<2> link_covariance() const {
    return covariance_of(survey.noise.slip, survey.noise.gap);
  }

  /// The start of a row when the rows are treated as independent, as the search does for speed. The
  /// errors from row to row are a random walk. With both outer rows fixed, its variance in the
  /// middle is a quarter of that over all the rows, and every row is given that much.
  [[nodiscard]] SORTIE_INLINE RowStart<kResidualAlone> lone_start() const {
    if (survey.noise.start == 0 && !survey.noise.links_rows()) return {};
    return {.covariance = own_start_covariance() + pattern.rows / 4.0 * link_covariance()};
  }

  [[nodiscard]] SORTIE_INLINE Matrix<2> placement_covariance() const {
    return math::square(survey.noise.placement) * Matrix<2>::Identity();
  }
};

template <int kWidth>
struct FilterStep {
  // The prediction for this column from the earlier ones, with the usual Kalman symbols.
  Matrix<2, kWidth> drift;  // H e
  Matrix<2, 3> covariance;  // H P
  // The update, which exists only where the column holds a point.
  Matrix<2, kWidth> innovation;  // r
  Matrix<2> precision;           // S⁻¹
  Matrix<3, 2> gain;             // K
};

/// The forward pass. It fills `steps` in the order in which the mines were laid.
template <int kWidth>
SORTIE_OUTLINED void filter(const Row& row, const RowStart<kWidth>& start,
                            FilterStep<kWidth>* steps) {
  const Noise noise = row.survey.noise;
  Matrix<3, kWidth> drift = Matrix<3, kWidth>::Zero();
  Matrix<3> covariance = Matrix<3>::Zero();
  drift.template topRows<2>() = start.mean;
  covariance.topLeftCorner<2, 2>() = start.covariance;
  covariance(2, 2) = math::square(noise.heading);
  for (int order = 0; order < row.length(); ++order) {
    const int column = row.column_laid(order);
    if (order > 0) {  // The layer turns, and then walks.
      const Vec lever = row.lever(column);
      const Vec stride_error = noise.step * row.stride(column);
      drift.template topRows<2>().noalias() += lever * drift.row(2);
      covariance(2, 2) += math::square(noise.turn);
      covariance.topRows<2>().noalias() += lever * covariance.row(2);
      covariance.leftCols<2>().noalias() += covariance.col(2) * lever.transpose();
      covariance.topLeftCorner<2, 2>().noalias() += stride_error * stride_error.transpose();
    }
    FilterStep<kWidth>& step = steps[order];
    const Matrix<2, 3> of_position = covariance.topRows<2>();
    step.drift = drift.template topRows<2>();
    step.covariance = of_position;
    if (!row.is_seen(column)) continue;

    Matrix<2, kWidth> data;
    data.col(0) = row.survey.points[row.occupants[column]] - row.mean(column);
    if constexpr (kWidth == kWithJacobian)
      data.template rightCols<kParameters>() = row.jacobian(column);

    const Matrix<2> precision = inverse(of_position.leftCols<2>() + row.placement_covariance());
    const Matrix<3, 2> gain = of_position.transpose() * precision;

    SORTIE_ROLLED_ON_GPU
    for (int j = 0; j < kWidth; ++j) {
      const Vec innovation = data.col(j) - drift.col(j).template head<2>();
      step.innovation.col(j) = innovation;
      drift.col(j).noalias() += gain * innovation;
    }
    // P - K H P, whose first two columns are σ² K. That form does not cancel where σ is small.
    covariance(2, 2) -= gain.row(2).dot(of_position.col(2));
    covariance.leftCols<2>() = math::square(noise.placement) * gain;
    covariance(1, 0) = covariance(0, 1);
    covariance.col(2).head<2>() = covariance.row(2).head<2>().transpose();
    step.precision = precision;
    step.gain = gain;
  }
}

/// The backward pass, which follows `filter`. For each empty column, the last laid first, it calls
/// `visit(column, mine)` with the distribution of that mine given all of the row's points, and
/// updates that step's drift to match. It returns the distribution of the row's start, given the
/// same points. This is the Bryson-Frazier smoother, which never inverts P, since P is singular in
/// the first two columns.
template <int kWidth, class Visit>
SORTIE_INLINE RowStart<kWidth> smooth(const Row& row, const RowStart<kWidth>& start,
                                      FilterStep<kWidth>* steps, const Visit& visit) {
  Matrix<3, kWidth> pull = Matrix<3, kWidth>::Zero();  // b
  Matrix<3> information = Matrix<3>::Zero();           // B
  bool later_points = false;
  for (int order = row.length() - 1; order >= 0; --order) {
    const int column = row.column_laid(order);
    FilterStep<kWidth>& step = steps[order];
    if (row.is_seen(column)) {
      SORTIE_ROLLED_ON_GPU
      for (int j = 0; j < kWidth; ++j)
        pull.col(j).template head<2>() +=
            step.precision * step.innovation.col(j) - step.gain.transpose() * pull.col(j);
      information.leftCols<2>() -= information * step.gain;
      information.topRows<2>() -= step.gain.transpose() * information;
      information.topLeftCorner<2, 2>() += step.precision;
      later_points = true;
    } else {
      Matrix<2> covariance = step.covariance.template leftCols<2>() + row.placement_covariance();
      if (later_points) {
        const Matrix<2, 3> weighted = step.covariance * information;
        step.drift.noalias() += step.covariance * pull;
        covariance.noalias() -= weighted * step.covariance.transpose();
      }
      visit(column,
            Gaussian{.mean = row.mean(column) + step.drift.col(0), .covariance = covariance});
    }
    if (!later_points || order == 0) continue;
    const Vec lever = row.lever(column);
    pull.row(2).noalias() += lever.transpose() * pull.template topRows<2>();
    information.row(2).noalias() += lever.transpose() * information.topRows<2>();
    information.col(2).noalias() += information.leftCols<2>() * lever;
  }
  const Matrix<2> weighted = start.covariance * information.topLeftCorner<2, 2>();
  return {.mean = start.mean + start.covariance * pull.template topRows<2>(),
          .covariance = start.covariance - weighted * start.covariance};
}

}  // namespace sortie::minefield
