#pragma once

#include "host/missions/area/planner/problem.hpp"

namespace sortie::area {

/// Parallel lanes over the most appealing ground, as much of it as the budget allows. It gives no
/// lines if they would be too many, or all miss the objects.
Lines lanes_over_best_ground(const Problem& problem, const Vec& heading, double spacing);

}  // namespace sortie::area
