#pragma once

// A row's Gaussian as one dense matrix, straight from the model and with no recursion.

#include "kernels/missions/minefield/field.hpp"
// After the kernels' own set-up of Eigen.
#include <Eigen/Cholesky>
#include <cmath>
#include <numbers>
#include <vector>

namespace sortie::testing {

class DenseRow {
 public:
  using Matrix = Eigen::MatrixXd;
  using Vector = Eigen::VectorXd;

  DenseRow(const minefield::Survey& survey, const minefield::Fit& fit, int row)
      : mean_(means(fit.pattern, row)),
        covariance_(covariances(fit.pattern, survey.noise)),
        jacobian_(slopes(fit.pattern, row)) {
    std::vector<double> coordinates;
    for (int point = 0; point < fit.points; ++point) {
      if (!fit.labels[point].is_mine() || fit.labels[point].row != row) continue;
      for (const int axis : {0, 1}) {
        seen_.push_back(2 * fit.labels[point].column + axis);
        coordinates.push_back(survey.points[point](axis));
      }
    }
    residual_ = Vector::Map(coordinates.data(), std::ssize(coordinates)) - mean_(seen_);
    const Matrix among_seen = covariance_(seen_, seen_);
    const Eigen::LLT<Matrix> factor(among_seen);
    precision_ = factor.solve(Matrix::Identity(among_seen.rows(), among_seen.cols()));
    for (int k = 0; k < among_seen.rows(); ++k)
      log_scale_ += std::log(factor.matrixLLT()(k, k) * std::sqrt(2 * std::numbers::pi));
  }

  [[nodiscard]] double log_density() const {
    return -residual_.dot(precision_.lazyProduct(residual_)) / 2 - log_scale_;
  }

  [[nodiscard]] Matrix information() const {
    const Matrix slopes = jacobian_(seen_, Eigen::indexing::all);
    return product(slopes.transpose(), product(precision_, slopes));
  }

  /// Given the row's points, for a pattern whose error has this covariance.
  [[nodiscard]] Gaussian slot(int column, const Matrix& of_pattern) const {
    const std::vector<int> slot{2 * column, 2 * column + 1};
    const Matrix gain = product(covariance_(slot, seen_), precision_);
    const Matrix slope = jacobian_(slot, Eigen::indexing::all) -
                         product(gain, jacobian_(seen_, Eigen::indexing::all));
    return {.mean = mean_(slot) + product(gain, residual_),
            .covariance = covariance_(slot, slot) - product(gain, covariance_(seen_, slot)) +
                          product(slope, product(of_pattern, slope.transpose()))};
  }

 private:
  static Matrix product(const Matrix& a, const Matrix& b) { return a.lazyProduct(b); }
  static Vec toward(double angle) { return {std::cos(angle), std::sin(angle)}; }

  static Vector means(const minefield::Pattern& p, int row) {
    Vector all(2 * p.columns);
    Vec place = p.origin + (row % 2) * p.shift * toward(p.heading) +
                row * p.row_spacing * toward(p.heading + std::numbers::pi / 2);
    for (int column = 0; column < p.columns; ++column) {
      if (column > 0) place += p.spacing * toward(p.heading + column * p.turn);
      all.segment<2>(2 * column) = place;
    }
    return all;
  }

  /// Mine j responds to the length error and to the turn error of each step k up to j.
  static Matrix covariances(const minefield::Pattern& p, const minefield::Noise& noise) {
    const Vector arc = means(p, 0);
    Matrix response = Matrix::Zero(arc.size(), arc.size());
    for (int j = 1; j < p.columns; ++j) {
      for (int k = 1; k <= j; ++k) {
        response.block<2, 1>(2 * j, 2 * k) = noise.step * toward(p.heading + k * p.turn);
        response.block<2, 1>(2 * j, 2 * k + 1) =
            noise.turn * left(arc.segment<2>(2 * j) - arc.segment<2>(2 * k - 2));
      }
    }
    return product(response, response.transpose()) +
           noise.placement * noise.placement * Matrix::Identity(arc.size(), arc.size());
  }

  /// By central differences.
  static Matrix slopes(const minefield::Pattern& pattern, int row) {
    using Step = sortie::Matrix<minefield::kParameters, 1>;
    constexpr double kStep = 1e-5;
    Matrix all(2 * pattern.columns, minefield::kParameters);
    for (int k = 0; k < minefield::kParameters; ++k) {
      minefield::Pattern ahead = pattern;
      minefield::Pattern behind = pattern;
      ahead += kStep * Step::Unit(k);
      behind += -kStep * Step::Unit(k);
      all.col(k) = (means(ahead, row) - means(behind, row)) / (2 * kStep);
    }
    return all;
  }

  Vector mean_;
  Matrix covariance_, jacobian_;
  std::vector<int> seen_;  // Coordinates.
  Vector residual_;
  Matrix precision_;
  double log_scale_ = 0;
};

}  // namespace sortie::testing
