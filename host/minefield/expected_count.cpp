#include "host/minefield/expected_count.hpp"

#include <algorithm>
#include <boost/math/special_functions/owens_t.hpp>
#include <cmath>
#include <cstddef>

namespace sortie::minefield {
namespace {

/// The signed mass of a standard normal in the triangle of the origin and two points.
double triangle_mass(const Vec& from, const Vec& to) {
  if (from == to) return 0;
  const Vec along = (to - from).normalized();
  const double height = left(from).dot(along);
  if (std::abs(height) < 1e-100) return 0;
  // Of the right triangle from the foot of the height to a corner: its wedge, less what lies
  // beyond.
  const auto up_to = [&](const Vec& corner) {
    using InDouble = boost::math::policies::policy<boost::math::policies::promote_double<false>>;
    const double slope = corner.dot(along) / height;
    return std::atan(slope) / (2 * math::kPi) - boost::math::owens_t(height, slope, InDouble());
  };
  return up_to(to) - up_to(from);
}

/// The part of a ring where `side`·(coordinate - `edge`) is not negative (Sutherland and Hodgman).
Ring clipped(const Ring& ring, int axis, double edge, double side) {
  Ring kept;
  for (std::size_t corner = 0; corner < ring.size(); ++corner) {
    const Vec& from = ring[corner];
    const Vec& to = ring[(corner + 1) % ring.size()];
    const double from_depth = side * (from(axis) - edge);
    const double to_depth = side * (to(axis) - edge);
    if (from_depth >= 0) kept.push_back(from);
    if ((from_depth >= 0) != (to_depth >= 0))
      kept.emplace_back(from + from_depth / (from_depth - to_depth) * (to - from));
  }
  return kept;
}

Region clipped(Region region, const Window& box) {
  for (std::vector<Ring>* rings : {&region.outlines, &region.holes}) {
    for (Ring& ring : *rings) {
      for (const int axis : {0, 1})
        ring = clipped(clipped(ring, axis, box.low(axis), 1), axis, box.high(axis), -1);
    }
  }
  return region;
}

}  // namespace

Region region_of(const Window& box) {
  return {
      .outlines = {{box.low, {box.high.x(), box.low.y()}, box.high, {box.low.x(), box.high.y()}}}};
}

double mass_in(const Region& region, const Gaussian& gaussian) {
  Cholesky<2> spread;
  if (!spread.factor(gaussian.covariance)) return 0;
  const auto total = [&](const std::vector<Ring>& rings) {
    double sum = 0;
    for (const Ring& ring : rings) {
      double signed_mass = 0;
      for (std::size_t corner = 0; corner < ring.size(); ++corner) {
        signed_mass +=
            triangle_mass(spread.whiten(ring[corner] - gaussian.mean),
                          spread.whiten(ring[(corner + 1) % ring.size()] - gaussian.mean));
      }
      sum += std::abs(signed_mass);
    }
    return sum;
  };
  return std::clamp(total(region.outlines) - total(region.holes), 0.0, 1.0);
}

double expected_count(const Survey& survey, std::span<const Prediction> slots,
                      const Region& region) {
  const Region window = region_of(survey.window);
  const Region surveyed = clipped(region, survey.window);
  const double p = survey.detection_probability;
  double count = 0;
  for (const Prediction& slot : slots) {
    if (!slot.is_open()) continue;
    const double undetected_here = mass_in(region, slot.mine) - p * mass_in(surveyed, slot.mine);
    count += slot.presence * std::max(undetected_here, 0.0) /
             std::max(1 - p * mass_in(window, slot.mine), kLeastMissChance);
  }
  return count;
}

}  // namespace sortie::minefield
