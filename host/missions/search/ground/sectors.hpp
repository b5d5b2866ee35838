#pragma once

// Divides the ground among a fleet.

#include <vector>

#include "host/missions/search/ground/terrain.hpp"
#include "kernels/missions/search/policies/policy.hpp"

namespace sortie::search {

/// Bands across the longer side of the domain, with equal shares of what `division` names. Each
/// has some cell.
std::vector<SearchArea> divide_ground(const Terrain& terrain, int vehicles, Division division,
                                      LogOdds open_below);

}  // namespace sortie::search
