#pragma once

// Measures of a set of points, of which there must be at least one.

#include "host/io/geo/layer.hpp"

namespace sortie::area {

/// A part of a straight line, between two distances along it.
struct Span {
  double low, high;
};

Polyline corners_of(const Region& region);

Window box_around(const Polyline& points);
Span extent_along(const Polyline& points, const Vec& way);
Vec mean_of(const Polyline& points);
Vec variances_of(const Polyline& points);  // On each axis.

}  // namespace sortie::area
