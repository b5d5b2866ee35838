#pragma once

// Two-sided 95% intervals.

#include <cstdint>

namespace sortie {

struct Interval {
  double low = 0, high = 0;
};

/// Student's t, for the mean of n ≥ 2 values.
double t_multiplier(std::uint64_t n);

Interval clopper_pearson(std::uint64_t events, std::uint64_t n);

/// The order statistics, counted from 1, that enclose a quantile. 0 and n + 1 mean that none does.
struct Ranks {
  std::uint64_t low = 0, high = 0;
};
Ranks quantile_ranks(double level, std::uint64_t n);

}  // namespace sortie
