#pragma once

// Intervals that leave `tail` out on each side: two-sided 95% ones by default.

#include <cstdint>
#include <vector>

namespace sortie {

inline constexpr double kTail = 0.025;

struct Interval {
  double low = 0, high = 0;
};

/// Student's t, for the mean of n ≥ 2 values.
double t_multiplier(std::uint64_t n, double tail = kTail);
/// Two-sided.
double t_p_value(double t, std::uint64_t n);

Interval clopper_pearson(std::uint64_t events, std::uint64_t n, double tail = kTail);

/// For the difference of two independent estimates, from their own intervals, which need not be
/// symmetric: the method of variance estimates recovery (Zou and Donner, 2008).
Interval unpaired_difference(double mean, Interval interval, double base_mean,
                             Interval base_interval);

/// Two-sided, of so many events under a Poisson law with this mean.
double poisson_p_value(double events, double mean);

/// The order statistics, counted from 1, that enclose a quantile. 0 and n + 1 mean that none does.
struct Ranks {
  std::uint64_t low = 0, high = 0;
};
Ranks quantile_ranks(double level, std::uint64_t n, double tail = kTail);

/// Holm's step-down adjustment of p-values, which holds whatever their dependence.
std::vector<double> holm_adjusted(const std::vector<double>& p_values);

}  // namespace sortie
