#pragma once

// Rounded positions lie on a grid, which a fit would take for rows.

#include <span>
#include <vector>

#include "kernels/geometry/algebra.hpp"

namespace sortie::fitting {

/// What the positions were rounded to, in their own unit: the last digit that they use, or a
/// coarser grid that they all lie on, such as 5 m or a second of arc.
double rounding_of(std::span<const Vec> positions);

/// Moves each place at random within its rounding cell, whose sides are the columns of `cell`.
/// Rounded random points are then random again. The order of the places does not count.
void dither(std::vector<Vec>& places, const Matrix<2>& cell);

}  // namespace sortie::fitting
