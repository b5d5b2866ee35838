#pragma once

// The ground that was surveyed: a box along the axes, its edges included, or polygons within one.
// Its coordinates are doubles, or floats where lanes are to be tested against it.

#include <cassert>

#include "kernels/core/single_precision.hpp"
#include "kernels/geometry/algebra.hpp"
#include "kernels/geometry/pair.hpp"

namespace sortie {

template <class T>
SORTIE_INLINE Pair<T> pair_of(const Eigen::Vector2<T>& vector) {
  return {vector.x(), vector.y()};
}
SORTIE_INLINE Ellipse<double> ellipse_of(const Gaussian& gaussian) {
  const Matrix<2>& covariance = gaussian.covariance;
  return {pair_of(gaussian.mean), covariance(0, 0), covariance(0, 1), covariance(1, 1)};
}
SORTIE_INLINE Gaussian gaussian_of(const Ellipse<double>& ellipse) {
  Gaussian gaussian{.mean = {ellipse.mean.x, ellipse.mean.y}, .covariance = {}};
  gaussian.covariance.col(0) = Vec(ellipse.xx, ellipse.xy);
  gaussian.covariance.col(1) = Vec(ellipse.xy, ellipse.yy);
  return gaussian;
}

template <class T>
struct BasicEdge {
  Eigen::Vector2<T> from, to;
};
using Edge = BasicEdge<double>;

/// Polygons that do not overlap. A point is inside if a ray from it crosses an odd number of edges.
template <class T>
struct BasicOutline {
  const BasicEdge<T>* edges = nullptr;
  int count = 0;
  T area = 0;

  template <class Real>
  [[nodiscard]] SORTIE_INLINE auto encloses(Pair<Real> point) const {
    auto inside = no_lanes<Real>();
    for (int index = 0; index < count; ++index) {
      const Pair<T> from = pair_of(edges[index].from);
      const Pair<T> to = pair_of(edges[index].to);
      const auto rises = point.y < to.y;
      const auto is_level = rises != (point.y < from.y);
      if (!any_lane(is_level)) continue;
      const auto on_left =
          (point.y - from.y) * (to.x - from.x) > (point.x - from.x) * (to.y - from.y);
      inside = inside != (is_level && rises == on_left);
    }
    return inside;
  }

  /// How many standard deviations the mean lies inside the nearest edge; negative if outside.
  template <class Real>
  [[nodiscard]] SORTIE_INLINE Real depth_of(const Ellipse<Real>& gaussian) const {
    constexpr T kFar = 1e9;
    constexpr T kTiny = 1e-30;
    Pair<Real> nearest{kFar, T{0}};
    Real least = kFar * kFar;
    for (int index = 0; index < count; ++index) {
      const Pair<T> from = pair_of(edges[index].from);
      const Pair<T> along = pair_of(edges[index].to) - from;
      const Pair<Real> offset{gaussian.mean.x - from.x, gaussian.mean.y - from.y};
      const Real share = clamped(
          (offset.x * along.x + offset.y * along.y) * (1 / (along.x * along.x + along.y * along.y)),
          T{1});
      const Pair<Real> gap{offset.x - share * along.x, offset.y - share * along.y};
      const Real squared = gap.x * gap.x + gap.y * gap.y;
      nearest = select(squared < least, gap, nearest);
      least = select(squared < least, squared, least);
    }
    const Real depth = least / square_root(max(gaussian.variance_along(nearest), Real(kTiny)));
    return select(encloses(gaussian.mean), depth, -depth);
  }
};
using Outline = BasicOutline<double>;

SORTIE_OUTLINED bool encloses(const Outline& outline, const Vec& point) {
  return outline.encloses(pair_of(point));
}

template <class T>
struct BasicWindow {
  using Point = Eigen::Vector2<T>;

  Point low, high;
  BasicOutline<T> outline{};  // With no edges, it is the whole box.

  SORTIE_INLINE static BasicWindow at(const Point& point) { return {.low = point, .high = point}; }
  SORTIE_INLINE static BasicWindow around(const BasicOutline<T>& outline) {
    assert(outline.count > 0);
    BasicWindow window = at(outline.edges[0].from);
    for (int index = 0; index < outline.count; ++index) window.take_in(outline.edges[index].to);
    window.outline = outline;
    return window;
  }
  SORTIE_INLINE void take_in(const Point& point) {
    for (int axis = 0; axis < 2; ++axis) {
      low(axis) = min(low(axis), point(axis));
      high(axis) = max(high(axis), point(axis));
    }
  }
  /// Of its box.
  [[nodiscard]] SORTIE_INLINE BasicWindow padded(T margin) const {
    return {.low = low - Point::Constant(margin), .high = high + Point::Constant(margin)};
  }

  [[nodiscard]] SORTIE_INLINE T area() const {
    return outline.count > 0 ? outline.area : (high - low).prod();
  }

  /// Whether a point lies in its box, or at most `margin` outside.
  template <class Real>
  [[nodiscard]] SORTIE_INLINE auto box_holds(Pair<Real> point, Real margin) const {
    return point.x >= low.x() - margin && point.x <= high.x() + margin &&
           point.y >= low.y() - margin && point.y <= high.y() + margin;
  }
  template <class Real>
  [[nodiscard]] SORTIE_INLINE auto contains(Pair<Real> point) const {
    const auto in_box = box_holds(point, Real(T{0}));
    return outline.count == 0 || !any_lane(in_box) ? in_box : in_box && outline.encloses(point);
  }
  [[nodiscard]] SORTIE_INLINE bool contains(const Point& point) const {
    return contains(pair_of(point));
  }

  /// A box takes the two axes as independent. An outline takes its nearest edge as the only one,
  /// and as having no ends.
  template <class Real>
  [[nodiscard]] SORTIE_INLINE Real chance_outside(const Ellipse<Real>& gaussian) const {
    if (outline.count > 0) return math::normal_tail(outline.depth_of(gaussian));
    const auto on_axis = [&](int axis, Real mean, Real variance) SORTIE_LAMBDA {
      const Real scale = T{1} / square_root(variance);
      return math::normal_tail((mean - low(axis)) * scale) +
             math::normal_tail((high(axis) - mean) * scale);
    };
    const Real x = on_axis(0, gaussian.mean.x, gaussian.xx);
    return x + (T{1} - x) * on_axis(1, gaussian.mean.y, gaussian.yy);
  }
  /// The chance of falling inside.
  [[nodiscard]] SORTIE_INLINE double mass(const Gaussian& gaussian) const {
    return 1 - chance_outside(ellipse_of(gaussian));
  }
};
using Window = BasicWindow<double>;

}  // namespace sortie
