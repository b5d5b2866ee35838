#include "host/missions/area/setting/points.hpp"

#include <algorithm>
#include <ranges>

namespace sortie::area {

Window box_around(const Polyline& points) {
  Window box = Window::at(points.front());
  for (const Vec& point : points) box.take_in(point);
  return box;
}

Polyline corners_of(const Region& region) {
  Polyline corners;
  for (const Polygon& polygon : region) {
    corners.append_range(polygon.outline);
    corners.append_range(polygon.holes | std::views::join);
  }
  return corners;
}

Span extent_along(const Polyline& points, const Vec& way) {
  const auto [low, high] = std::ranges::minmax(
      points | std::views::transform([&](const Vec& point) { return point.dot(way); }));
  return {.low = low, .high = high};
}

Vec mean_of(const Polyline& points) {
  Vec sum = Vec::Zero();
  for (const Vec& point : points) sum += point;
  return sum / static_cast<double>(points.size());
}

Vec variances_of(const Polyline& points) {
  const Vec mean = mean_of(points);
  Vec sum = Vec::Zero();
  for (const Vec& point : points) sum += (point - mean).cwiseAbs2();
  return sum / static_cast<double>(points.size());
}

}  // namespace sortie::area
