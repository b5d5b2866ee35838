#pragma once

// E n(B): how many undetected mines a region is expected to hold.

#include <span>
#include <vector>

#include "kernels/minefield/forecast.hpp"

namespace sortie::minefield {

/// The corners of a simple polygon, in either direction.
using Ring = std::vector<Vec>;

/// The outlines must not overlap, and each hole must lie in one of them.
struct Region {
  std::vector<Ring> outlines;
  std::vector<Ring> holes{};
};

Region region_of(const Window& box);

/// The exact bivariate mass. A product of marginals will not do: tilted ellipses cross small cells.
double mass_in(const Region& region, const Gaussian& gaussian);

/// Each open slot holds one mine, with density N(x)·(1 - p·1_A(x)) / q. Of a mixture, add up each
/// component's count times its weight.
double expected_count(const Survey& survey, std::span<const Prediction> slots,
                      const Region& region);

}  // namespace sortie::minefield
