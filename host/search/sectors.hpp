#pragma once

// Divides the work among a fleet.

#include <vector>

#include "host/search/terrain.hpp"
#include "kernels/policies/policy.hpp"

namespace sortie::search {

/// Bands across the world's longer side, with equal shares of what `division` names.
std::vector<Sector> divide_ground(const Terrain& terrain, int vehicles, Division division,
                                  LogOdds open_below);

/// Cuts `path` into stretches of one length, by adding points to it.
std::vector<Sector> divide_path(std::vector<Point>& path, int vehicles, Extent world);

}  // namespace sortie::search
