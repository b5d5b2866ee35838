#pragma once

// Small fixed-size Eigen types, and the one factorisation that Eigen lacks on a GPU.

#include <cassert>

#include "kernels/core/outlined.hpp"
#include "kernels/core/special.hpp"
#include "kernels/geometry/eigen.hpp"

namespace sortie {

template <int kRows, int kColumns = kRows>
using Matrix = Eigen::Matrix<double, kRows, kColumns>;
using Vec = Matrix<2, 1>;

SORTIE_INLINE Vec unit(double angle) {
  const math::CosSin direction = math::cos_sin(angle);
  return {direction.cos, direction.sin};
}

/// A quarter turn counter-clockwise.
SORTIE_INLINE Vec left(const Vec& v) { return {-v.y(), v.x()}; }

/// From the frame whose first axis is the unit vector `axis`, and into it.
SORTIE_INLINE Vec from_frame(const Vec& axis, const Vec& v) {
  return v.x() * axis + v.y() * left(axis);
}
SORTIE_INLINE Vec into_frame(const Vec& axis, const Vec& v) {
  return {axis.dot(v), left(axis).dot(v)};
}

SORTIE_INLINE double determinant(const Matrix<2>& m) {
  return m(0, 0) * m(1, 1) - m(0, 1) * m(0, 1);
}

/// I + A B, which is not symmetric.
struct OnePlusProduct {
  Matrix<2> inverse;
  double determinant;

  SORTIE_INLINE OnePlusProduct(const Matrix<2>& a, const Matrix<2>& b) {
    const Matrix<2> m = Matrix<2>::Identity() + a * b;
    determinant = m(0, 0) * m(1, 1) - m(0, 1) * m(1, 0);
    inverse = (m.trace() * Matrix<2>::Identity() - m) / determinant;
  }
};

/// Of a symmetric matrix.
SORTIE_INLINE Matrix<2> inverse(const Matrix<2>& m) {
  const double scale = 1 / determinant(m);
  Matrix<2> result;
  result(0, 0) = scale * m(1, 1);
  result(1, 1) = scale * m(0, 0);
  result(0, 1) = result(1, 0) = -scale * m(0, 1);
  return result;
}

/// Cholesky's factorisation L Lᵀ of a symmetric matrix, of which it reads the lower triangle.
template <int kSize>
class Cholesky {
 public:
  using Vector = Matrix<kSize, 1>;

  /// False if the matrix is not positive definite.
  SORTIE_INLINE bool factor(const Matrix<kSize>& matrix) {
    for (int j = 0; j < kSize; ++j) {
      for (int i = j; i < kSize; ++i) {
        double rest = matrix(i, j);
        for (int k = 0; k < j; ++k) rest -= factor_(i, k) * factor_(j, k);
        if (i == j && !(rest > 0)) return false;
        factor_(i, j) = i == j ? 1 / ::sqrt(rest) : rest * factor_(j, j);
      }
    }
    return true;
  }

  /// L⁻¹ v.
  [[nodiscard]] SORTIE_INLINE Vector whiten(Vector v) const {
    for (int i = 0; i < kSize; ++i) {
      for (int k = 0; k < i; ++k) v(i) -= factor_(i, k) * v(k);
      v(i) *= factor_(i, i);
    }
    return v;
  }

  /// (L Lᵀ)⁻¹ v.
  [[nodiscard]] SORTIE_INLINE Vector solve(const Vector& v) const {
    Vector x = whiten(v);
    for (int i = kSize - 1; i >= 0; --i) {
      for (int k = i + 1; k < kSize; ++k) x(i) -= factor_(k, i) * x(k);
      x(i) *= factor_(i, i);
    }
    return x;
  }

  /// Of the matrix with each diagonal element's unit taken as `units`.
  [[nodiscard]] SORTIE_INLINE double log_determinant(const Vector& units) const {
    math::LogProduct<double> product;
    for (int i = 0; i < kSize; ++i) product *= factor_(i, i) * factor_(i, i) * units(i);
    return -product.value();
  }

 private:
  Matrix<kSize> factor_;  // L, with the reciprocals of its diagonal.
};

/// The χ² of the ellipse that holds a share of a Gaussian.
SORTIE_INLINE double chi_square_holding(double share) {
  assert(share >= 0 && share < 1);
  return -2 * math::log(1 - share);
}

struct Gaussian {
  Vec mean;
  Matrix<2> covariance;

  /// The squared Mahalanobis distance.
  [[nodiscard]] SORTIE_INLINE double chi_square(const Vec& point) const {
    const Vec offset = point - mean;
    return offset.dot(inverse(covariance) * offset);
  }

  [[nodiscard]] SORTIE_INLINE double peak_density() const {
    return 1 / (2 * math::kPi * ::sqrt(determinant(covariance)));
  }
};

}  // namespace sortie
