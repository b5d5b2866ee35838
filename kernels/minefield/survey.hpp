#pragma once

// All that the fitter is told about a field.

#include "kernels/minefield/algebra.hpp"

namespace sortie::minefield {

/// The ground that was surveyed: a box along the axes, its edges included.
struct Window {
  Vec low, high;

  SORTIE_INLINE static Window at(const Vec& point) { return {.low = point, .high = point}; }
  SORTIE_INLINE void take_in(const Vec& point) {
    for (int axis = 0; axis < 2; ++axis) {
      low(axis) = lesser(low(axis), point(axis));
      high(axis) = greater(high(axis), point(axis));
    }
  }
  [[nodiscard]] SORTIE_INLINE Window padded(double margin) const {
    return {.low = low - Vec::Constant(margin), .high = high + Vec::Constant(margin)};
  }

  [[nodiscard]] SORTIE_INLINE double area() const { return (high - low).prod(); }

  [[nodiscard]] SORTIE_INLINE bool contains(const Vec& point) const {
    return point.x() >= low.x() && point.x() <= high.x() && point.y() >= low.y() &&
           point.y() <= high.y();
  }

  /// For each lane's offset (x, y) from `point`.
  template <class Float>
  [[nodiscard]] SORTIE_INLINE auto contains_offset(const Vec& point, Float x, Float y) const {
    const Eigen::Vector2f least = (low - point).cast<float>();
    const Eigen::Vector2f most = (high - point).cast<float>();
    return x >= least.x() && x <= most.x() && y >= least.y() && y <= most.y();
  }

  /// The chance of falling inside, taken as the product of the two marginal chances.
  [[nodiscard]] SORTIE_INLINE double mass(const Gaussian& gaussian) const {
    double inside = 1;
    for (int axis = 0; axis < 2 && inside > 0; ++axis) {
      const double scale = 1 / ::sqrt(gaussian.covariance(axis, axis));
      inside *= math::normal_tail((low(axis) - gaussian.mean(axis)) * scale) -
                math::normal_tail((high(axis) - gaussian.mean(axis)) * scale);
    }
    return inside;
  }
};

/// Standard deviations: of a step's length, of its turn in radians, and of where a mine is put.
struct Noise {
  double step, turn, placement;
};

/// It keeps the likelihood finite where every mine in the window is detected.
inline constexpr double kLeastMissChance = 1e-12;

struct Survey {
  Window window;
  Noise noise;
  double detection_probability;
  double clutter_density;
  const Vec* points;
  int count;

  /// q: the chance that a mine of this law goes undetected.
  [[nodiscard]] SORTIE_INLINE double miss_chance(const Gaussian& mine) const {
    return greater(kLeastMissChance, 1 - detection_probability * window.mass(mine));
  }

  /// ln p. It is finite even where p is 0, and then rules out any labelled point.
  [[nodiscard]] SORTIE_INLINE double log_detection() const {
    return math::log(greater(detection_probability, 1e-300));
  }

  /// q well inside the window, with a floor that suits the search's rough scores.
  [[nodiscard]] SORTIE_INLINE double rough_miss_chance() const {
    return greater(1 - detection_probability, 0.01);
  }

  /// λ′: the density of clutter, but enough for `least_count` points in the window, so that one
  /// stray point cannot rule a pattern out.
  [[nodiscard]] SORTIE_INLINE double stray_density(double least_count = 0.01) const {
    return greater(clutter_density, least_count / window.area());
  }
};

}  // namespace sortie::minefield
