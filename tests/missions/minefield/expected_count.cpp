#include "tests/missions/minefield/expected_count.hpp"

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
    const bool is_far = std::abs(height) > math::kFarthestNormal;
    return std::atan(slope) / (2 * math::kPi) -
           (is_far ? 0 : boost::math::owens_t(height, slope, InDouble()));
  };
  return up_to(to) - up_to(from);
}

}  // namespace

double mass_in(const Region& region, const Gaussian& gaussian) {
  Cholesky<2> spread;
  if (!spread.factor(gaussian.covariance)) return 0;
  const auto mass_of = [&](const Ring& ring) {
    double signed_mass = 0;
    for (std::size_t corner = 0; corner < ring.size(); ++corner)
      signed_mass += triangle_mass(spread.whiten(ring[corner] - gaussian.mean),
                                   spread.whiten(ring[(corner + 1) % ring.size()] - gaussian.mean));
    return std::abs(signed_mass);
  };
  double mass = 0;
  for (const Polygon& polygon : region) {
    mass += mass_of(polygon.outline);
    for (const Ring& hole : polygon.holes) mass -= mass_of(hole);
  }
  return std::clamp(mass, 0.0, 1.0);
}

double expected_count(std::span<const Prediction> slots, const Region& region,
                      const Region& searched, double detection_probability) {
  const Region overlap = overlap_of(region, searched);
  double count = 0;
  for (const Prediction& slot : slots) {
    const double here = slot.is_open() ? mass_in(region, slot.mine) : 0;
    if (here < 1e-13) continue;
    count += slot.presence *
             std::max(here - detection_probability * mass_in(overlap, slot.mine), 0.0) /
             std::max(1 - detection_probability * mass_in(searched, slot.mine), kLeastMissChance);
  }
  return count;
}

}  // namespace sortie::minefield
