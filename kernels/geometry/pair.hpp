#pragma once

// Vectors and Gaussians of the plane, whose coordinates may be lanes. Eigen's types cannot hold
// lanes, and never fuse a multiply and an add.

#include "kernels/core/scalar_lanes.hpp"

namespace sortie {

template <class Real>
struct Pair {
  Real x, y;

  SORTIE_INLINE friend Pair operator+(Pair a, Pair b) { return {a.x + b.x, a.y + b.y}; }
  SORTIE_INLINE friend Pair operator-(Pair a, Pair b) { return {a.x - b.x, a.y - b.y}; }
  SORTIE_INLINE friend Pair operator*(Real scale, Pair a) { return {scale * a.x, scale * a.y}; }
  SORTIE_INLINE Pair operator-() const { return {-x, -y}; }

  /// scale·a + b.
  SORTIE_INLINE friend Pair multiply_add(Real scale, Pair a, Pair b) {
    return {multiply_add(scale, a.x, b.x), multiply_add(scale, a.y, b.y)};
  }
  SORTIE_INLINE friend Real dot(Pair a, Pair b) { return multiply_add(a.x, b.x, a.y * b.y); }
  /// A quarter turn counter-clockwise.
  SORTIE_INLINE friend Pair left(Pair a) { return {-a.y, a.x}; }

  template <class Mask>
  SORTIE_INLINE friend Pair select(Mask condition, Pair yes, Pair no) {
    return {select(condition, yes.x, no.x), select(condition, yes.y, no.y)};
  }
};

/// A Gaussian, by its mean and the entries of its covariance.
template <class Real>
struct Ellipse {
  Pair<Real> mean;
  Real xx, xy, yy;

  /// vᵀ Σ v.
  [[nodiscard]] SORTIE_INLINE Real variance_along(Pair<Real> v) const {
    return multiply_add(v.x, multiply_add(xy + xy, v.y, xx * v.x), yy * v.y * v.y);
  }
  [[nodiscard]] SORTIE_INLINE Real determinant() const { return multiply_add(xx, yy, -(xy * xy)); }
};

}  // namespace sortie
