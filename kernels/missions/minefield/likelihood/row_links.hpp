#pragma once

// In the extended model, errors in the gap between rows add up, so where one row starts says
// something about where the next does. The log-likelihood of a row's points is a quadratic in its
// start. A second Kalman filter therefore runs from row to row, with those quadratics as its data.
// Its terms cancel too much for single precision.

#include "kernels/missions/minefield/likelihood/row_sums.hpp"

namespace sortie::minefield {

/// A RowStart, as matrices.
struct LinkedStart {
  Matrix<2, kWithJacobian> mean = Matrix<2, kWithJacobian>::Zero();
  Matrix<2> covariance = Matrix<2>::Zero();
};

/// What some points say of one row's start, in information form.
struct StartEvidence {
  Matrix<2, kWithJacobian> pull = Matrix<2, kWithJacobian>::Zero();
  Matrix<2> information = Matrix<2>::Zero();

  /// Moving a row's start moves its mines just as moving the origin does, so the origin's entries
  /// in the row's normal equations are the evidence about its start.
  SORTIE_INLINE static StartEvidence of(const Draft& draft, const RowResults<double>& sums,
                                        int row) {
    StartEvidence evidence;
    SORTIE_UNROLL
    for (int j = 0; j < kWithJacobian; ++j) {
      evidence.pull.col(j) = Vec(sums.of(draft, row_sum_field(1 + kOriginX, j))[row],
                                 sums.of(draft, row_sum_field(1 + kOriginY, j))[row]);
    }
    evidence.information = evidence.pull.middleCols<2>(1 + kOriginX);
    return evidence;
  }

  [[nodiscard]] SORTIE_INLINE LinkedStart applied_to(const LinkedStart& start) const {
    const Matrix<2> covariance =
        OnePlusProduct(start.covariance, information).inverse * start.covariance;
    const Matrix<2, kWithJacobian> surprise = pull - information * start.mean;
    return {.mean = start.mean + covariance * surprise, .covariance = covariance};
  }

  /// What this and `other` together say about the next row's start, which differs from this row's
  /// by an error with covariance `link`.
  [[nodiscard]] SORTIE_INLINE StartEvidence passed_on(const StartEvidence& other,
                                                      const Matrix<2>& link) const {
    const Matrix<2> both = information + other.information;
    const Matrix<2, kWithJacobian> pulls = pull + other.pull;
    const Matrix<2> fading = OnePlusProduct(both, link).inverse;
    return {.pull = fading * pulls, .information = fading * both};
  }
};

/// Changes the sums of independent rows to those of each row given the rows before it.
SORTIE_INLINE void link_rows(const Draft& draft, const RowResults<double>& sums,
                             NormalEquations& equations) {
  const Matrix<2> link = link_covariance(draft);
  math::LogProduct<double> determinants;
  LinkedStart start;
  SORTIE_ROLLED
  for (int row = 0; row < draft.fit.pattern.rows; ++row) {
    const StartEvidence evidence = StartEvidence::of(draft, sums, row);
    const LinkedStart given = evidence.applied_to(start);
    const Matrix<2, kWithJacobian> surprise = evidence.pull - evidence.information * start.mean;
    SORTIE_UNROLL
    for (int i = 0; i < kWithJacobian; ++i) {
      SORTIE_UNROLL
      for (int j = 0; j <= i; ++j) {
        double& sum = equations.sums(i, j);
        SORTIE_UNROLL
        for (int axis = 0; axis < 2; ++axis) {
          sum = multiply_add(-evidence.pull(axis, i), start.mean(axis, j),
                             multiply_add(-given.mean(axis, i), surprise(axis, j), sum));
        }
      }
    }
    determinants *= OnePlusProduct(start.covariance, evidence.information).determinant;
    start = {.mean = given.mean, .covariance = given.covariance + link};
  }
  equations.log_determinant += determinants.value();
}

}  // namespace sortie::minefield
