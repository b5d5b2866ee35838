#pragma once

#include <array>
#include <vector>

#include "host/io/geo/region.hpp"

namespace sortie::area {

using Triangle = std::array<Vec, 3>;

/// They cover the region exactly, and number a few for each of its corners.
std::vector<Triangle> triangles_of(const Region& region);

}  // namespace sortie::area
