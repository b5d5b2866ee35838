#pragma once

// A group is up to 16 cases with one baseline, which fly each block of missions together so that
// their differences can be paired. It is the unit of scheduling and of checkpoints.

#include <cstddef>
#include <vector>

#include "host/study/design.hpp"

namespace sortie {

inline constexpr std::size_t kLargestGroup = 16;  // Checkpoints of format 1 depend on it.

/// The indices of its cases. A baseline comes first in the first group that is compared with it.
using ComparisonGroup = std::vector<std::size_t>;
std::vector<ComparisonGroup> form_groups(const Design& design);

}  // namespace sortie
