#pragma once

#include <span>

#include "host/missions/area/routes/segments.hpp"

namespace sortie::area {

/// Lists, for each cell of a grid, the segments that can matter to a still object in it.
void add_grid(const Ground& ground, std::span<const Segment> segments, Tabulated& search);

}  // namespace sortie::area
