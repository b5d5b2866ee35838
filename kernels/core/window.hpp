#pragma once

// The ground that was surveyed: a box along the axes, its edges included, or polygons within one.

#include <cassert>

#include "kernels/core/algebra.hpp"

namespace sortie {

struct Edge {
  Vec from, to;
};

/// Polygons that do not overlap. A point is inside if a ray from it crosses an odd number of edges.
struct Outline {
  const Edge* edges = nullptr;
  int count = 0;
  double area = 0;
};

SORTIE_OUTLINED bool encloses(const Outline& outline, const Vec& point) {
  bool inside = false;
  for (int index = 0; index < outline.count; ++index) {
    const auto& [from, to] = outline.edges[index];
    const bool rises = to.y() > point.y();
    if (rises != (from.y() > point.y()) && rises == (left(to - from).dot(point - from) > 0))
      inside = !inside;
  }
  return inside;
}

/// As if the nearest edge were the only one, and had no ends.
SORTIE_OUTLINED double mass_within(const Outline& outline, const Gaussian& gaussian) {
  Vec nearest(1e100, 0);
  for (int index = 0; index < outline.count; ++index) {
    const Vec offset = gaussian.mean - outline.edges[index].from;
    const Vec along = outline.edges[index].to - outline.edges[index].from;
    const Vec gap = offset - min(max(0.0, offset.dot(along) / along.squaredNorm()), 1.0) * along;
    if (gap.squaredNorm() < nearest.squaredNorm()) nearest = gap;
  }
  const double depth =
      nearest.squaredNorm() / ::sqrt(max(nearest.dot(gaussian.covariance * nearest), 1e-300));
  return math::normal_tail(encloses(outline, gaussian.mean) ? -depth : depth);
}

struct Window {
  Vec low, high;
  Outline outline{};  // With no edges, it is the whole box.

  SORTIE_INLINE static Window at(const Vec& point) { return {.low = point, .high = point}; }
  SORTIE_INLINE static Window around(const Outline& outline) {
    assert(outline.count > 0);
    Window window = at(outline.edges[0].from);
    for (int index = 0; index < outline.count; ++index) window.take_in(outline.edges[index].to);
    window.outline = outline;
    return window;
  }
  SORTIE_INLINE void take_in(const Vec& point) {
    for (int axis = 0; axis < 2; ++axis) {
      low(axis) = min(low(axis), point(axis));
      high(axis) = max(high(axis), point(axis));
    }
  }
  /// Of its box.
  [[nodiscard]] SORTIE_INLINE Window padded(double margin) const {
    return {.low = low - Vec::Constant(margin), .high = high + Vec::Constant(margin)};
  }

  [[nodiscard]] SORTIE_INLINE double area() const {
    return outline.count > 0 ? outline.area : (high - low).prod();
  }

  [[nodiscard]] SORTIE_INLINE bool contains(const Vec& point) const {
    return point.x() >= low.x() && point.x() <= high.x() && point.y() >= low.y() &&
           point.y() <= high.y() && (outline.count == 0 || encloses(outline, point));
  }

  /// The window in single precision, as offsets from a point.
  struct Around {
    const Window& window;
    const Vec& point;
    Eigen::Vector2f least, most;

    template <class Float>
    [[nodiscard]] SORTIE_INLINE auto contains(Float x, Float y) const {
      const auto in_box = x >= least.x() && x <= most.x() && y >= least.y() && y <= most.y();
      if (window.outline.count == 0 || !any_lane(in_box)) return in_box;
      auto outside = in_box;
      for (int index = 0; index < window.outline.count; ++index) {
        const Eigen::Vector2f from = (window.outline.edges[index].from - point).cast<float>();
        const Eigen::Vector2f to = (window.outline.edges[index].to - point).cast<float>();
        const auto rises = y < to.y();
        const auto on_left =
            (y - from.y()) * (to.x() - from.x()) > (x - from.x()) * (to.y() - from.y());
        outside = outside != (rises != (y < from.y()) && rises == on_left);
      }
      return in_box && !outside;
    }
  };
  [[nodiscard]] SORTIE_INLINE Around around_point(const Vec& point) const {
    return {.window = *this,
            .point = point,
            .least = (low - point).cast<float>(),
            .most = (high - point).cast<float>()};
  }

  /// The chance of falling inside. For a box it is taken as the product of the two marginal
  /// chances.
  [[nodiscard]] SORTIE_INLINE double mass(const Gaussian& gaussian) const {
    if (outline.count > 0) return mass_within(outline, gaussian);
    double inside = 1;
    for (int axis = 0; axis < 2 && inside > 0; ++axis) {
      const double scale = 1 / ::sqrt(gaussian.covariance(axis, axis));
      inside *= math::normal_tail((low(axis) - gaussian.mean(axis)) * scale) -
                math::normal_tail((high(axis) - gaussian.mean(axis)) * scale);
    }
    return inside;
  }
};

}  // namespace sortie
