#pragma once

#include "host/layout/model/shape.hpp"
#include "host/layout/search/blind_fit.hpp"

namespace sortie::layout {

/// The best fit's estimates and their standard errors, in the simplest model that describes it.
Shape block_shape(const BlindFit& blind);

}  // namespace sortie::layout
