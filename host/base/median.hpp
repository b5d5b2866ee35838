#pragma once

#include <algorithm>
#include <cassert>
#include <vector>

namespace sortie {

/// Of an even number of values, it is the higher of the middle two.
inline double median_of(std::vector<double> values) {
  assert(!values.empty());
  const auto middle = values.begin() + std::ssize(values) / 2;
  std::ranges::nth_element(values, middle);
  return *middle;
}

}  // namespace sortie
