#pragma once

// E n(B): how many undetected mines a region is expected to hold.

#include <span>

#include "host/io/geo/region.hpp"
#include "kernels/missions/minefield/prediction/forecast.hpp"

namespace sortie::minefield {

/// The exact bivariate mass. A product of marginals will not do: tilted ellipses cross small cells.
double mass_in(const Region& region, const Gaussian& gaussian);

/// Each open slot holds one mine, with density N(x)·(1 - p·1_A(x)) / q. Of a mixture, add up each
/// component's count times its weight.
double expected_count(std::span<const Prediction> slots, const Region& region,
                      const Region& searched, double detection_probability);

}  // namespace sortie::minefield
