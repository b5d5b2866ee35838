#pragma once

#include <cstdint>
#include <vector>

#include "host/stats/distribution.hpp"

namespace sortie {

/// Up to about 50 bars, for a reader. Their edges are the fine bins' own, so the counts are exact.
struct Histogram {
  double first = 0, width = 0;  // The low edge of the first bar, and the width of each.
  bool logarithmic = false;     // Then those are of log2 of the value.
  bool whole = false;           // Every value is a whole number.
  std::vector<std::uint64_t> counts{};
};

Histogram histogram_of(const Distribution& distribution);

}  // namespace sortie
