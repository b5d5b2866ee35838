#pragma once

#include "host/missions/search/belief_units.hpp"

namespace sortie::search {

/// Lays the search sensor's table out for looks at whole tiles: packed, and as a stencil unless
/// that would outgrow the caches.
void add_stencil(Params& params, Extent world, BeliefUnits units, Tables& tables);

/// It needs the stencil and the world's layout.
Table<PatchTiles> tabulate_patches(const Params& params, Tables& tables);

}  // namespace sortie::search
