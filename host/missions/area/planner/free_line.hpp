#pragma once

#include "host/missions/area/planner/problem.hpp"

namespace sortie::area {

/// Lets every point of the lines climb the gradient of the coverage, against a tension that holds
/// each line to its budget. It gives no lines if they are too long for that.
Lines freed(const Problem& problem, const Lines& lines);

}  // namespace sortie::area
