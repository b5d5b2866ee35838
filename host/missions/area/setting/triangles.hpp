#pragma once

#include <array>
#include <vector>

#include "host/io/geo/region.hpp"

namespace sortie::area {

using Triangle = std::array<Vec, 3>;

/// They cover the region exactly, and number a few for each of its corners.
std::vector<Triangle> triangles_of(const Region& region);

/// Where a region's edges cross the line from `point` along `way`, in multiples of `way` and in
/// ascending order. The line is inside from the first to the second, from the third to the fourth,
/// and so on.
std::vector<double> crossings_of(const Boundary& boundary, const Vec& point, const Vec& way);

}  // namespace sortie::area
