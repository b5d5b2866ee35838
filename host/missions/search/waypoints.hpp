#pragma once

// The user's own path, and each vehicle's share of it. All lengths are in cells.

#include <vector>

#include "host/missions/search/ground/terrain.hpp"

namespace sortie::search {

using Path = std::vector<Point>;

double length_of(const Path& path);

/// A path for each vehicle, from `vehicle.start` if that is given. Each takes whole lines where
/// there are enough, and otherwise the lines are cut into stretches of about one length.
std::vector<Path> waypoint_paths(const Settings& scenario, const Terrain& terrain);

}  // namespace sortie::search
