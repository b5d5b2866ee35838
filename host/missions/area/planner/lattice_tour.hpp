#pragma once

#include "host/missions/area/planner/problem.hpp"

namespace sortie::area {

/// Tours of a hexagonal lattice whose rows are `spacing` apart, found by simulated annealing. It
/// gives no lines if they would have too many points for that.
Lines lattice_tours(const Problem& problem, const Vec& heading, double spacing);

}  // namespace sortie::area
