#pragma once

// In the extended model, errors in the gap between rows add up, so where one row starts says
// something about where the next does. The log-likelihood of a row's points is a quadratic in its
// start. A second Kalman filter therefore runs from row to row, with those quadratics as its data.

#include "kernels/missions/minefield/likelihood/row_filter.hpp"

namespace sortie::minefield {

/// Two sums over the labelled points: the lower triangle of Σ [r J]ᵀ S⁻¹ [r J], and Σ ln det S.
struct NormalEquations {
  Matrix<kWithJacobian> sums = Matrix<kWithJacobian>::Zero();
  math::LogProduct determinants;

  [[nodiscard]] SORTIE_INLINE double at(int i, int j) const {
    return i < j ? sums(j, i) : sums(i, j);
  }
};

SORTIE_OUTLINED void add_filtered(const Row& row, const FilterStep<kWithJacobian>* steps,
                                  NormalEquations& equations) {
  for (int order = 0; order < row.length(); ++order) {
    if (!row.is_seen(row.column_laid(order))) continue;
    const FilterStep<kWithJacobian>& step = steps[order];
    equations.determinants *= 1 / max(double{kLeastDeterminant}, determinant(step.precision));
    SORTIE_UNROLL
    for (int j = 0; j < kWithJacobian; ++j) {
      const Vec weighted = step.precision * step.innovation.col(j);
      SORTIE_UNROLL
      for (int i = j; i < kWithJacobian; ++i)
        equations.sums(i, j) += step.innovation.col(i).dot(weighted);
    }
  }
}

/// Adds a row's points, with its start taken as known but for its own error.
SORTIE_INLINE void add_row(Row row, FilterStep<kWithJacobian>* steps, NormalEquations& equations) {
  while (!row.backward && row.length() > 0 && !row.is_seen(row.columns - 1)) --row.columns;
  filter<kWithJacobian>(row, {.covariance = row.own_start_covariance()}, steps);
  add_filtered(row, steps, equations);
}

using LinkedStart = RowStart<kWithJacobian>;

/// What some points say of one row's start, in information form.
struct StartEvidence {
  Matrix<2, kWithJacobian> pull = Matrix<2, kWithJacobian>::Zero();
  Matrix<2> information = Matrix<2>::Zero();

  /// Moving a row's start moves its mines just as moving the origin does, so the origin's entries
  /// in the row's normal equations are the evidence about its start.
  SORTIE_INLINE static StartEvidence of(const NormalEquations& row) {
    StartEvidence evidence;
    for (int j = 0; j < kWithJacobian; ++j)
      evidence.pull.col(j) = Vec(row.at(1 + kOriginX, j), row.at(1 + kOriginY, j));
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

/// Adds a row's points given those of the rows before it, and moves `start` on to the next row.
SORTIE_OUTLINED void add_linked_row(const Row& row, FilterStep<kWithJacobian>* steps,
                                    LinkedStart& start, NormalEquations& equations) {
  NormalEquations own{.determinants = equations.determinants};
  add_row(row, steps, own);
  const StartEvidence evidence = StartEvidence::of(own);
  const LinkedStart given = evidence.applied_to(start);
  const Matrix<2, kWithJacobian> surprise = evidence.pull - evidence.information * start.mean;
  SORTIE_ROLLED_ON_GPU
  for (int j = 0; j < kWithJacobian; ++j) {
    for (int i = j; i < kWithJacobian; ++i)
      equations.sums(i, j) += own.sums(i, j) - evidence.pull.col(i).dot(start.mean.col(j)) -
                              given.mean.col(i).dot(surprise.col(j));
  }
  equations.determinants = own.determinants;
  equations.determinants *= OnePlusProduct(start.covariance, evidence.information).determinant;
  start = {.mean = given.mean, .covariance = given.covariance + row.link_covariance()};
}

}  // namespace sortie::minefield
