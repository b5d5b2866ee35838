#pragma once

// An order of places that does not depend on the order of a user's file.

#include <algorithm>
#include <numeric>
#include <span>
#include <vector>

#include "kernels/geometry/algebra.hpp"

namespace sortie::fitting {

inline bool comes_first(const Vec& a, const Vec& b) {
  return std::pair(a.x(), a.y()) < std::pair(b.x(), b.y());
}

/// The places' indices, from west to east.
inline std::vector<std::size_t> order_of(std::span<const Vec> places) {
  std::vector<std::size_t> order(places.size());
  std::ranges::iota(order, 0);
  std::ranges::sort(order, comes_first, [&](std::size_t index) { return places[index]; });
  return order;
}

}  // namespace sortie::fitting
