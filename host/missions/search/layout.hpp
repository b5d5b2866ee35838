#pragma once

#include "host/missions/search/belief_units.hpp"

namespace sortie::search {

/// Of a workspace for these sensors, fleet and policy.
Layout layout_for(const Params& params, Extent extent, BeliefUnits units);

}  // namespace sortie::search
