#pragma once

// The one-sided bounds on a mean that verdicts and stopping rest on. docs/methods/statistics.md
// gives the methods.

#include <string_view>

#include "host/stats/estimate.hpp"
#include "host/stats/metric_range.hpp"

namespace sortie {

/// An end is infinite where neither the sample nor the range limits the mean.
struct MeanBounds : Interval {
  std::string_view method;  // "clopper-pearson", "t" or "distribution-free".
};

/// The mean lies below `low` with a chance of at most `tail`, and likewise above `high`.
MeanBounds bounds_on_mean(const Distribution& values, const Estimate& estimate, MetricRange range,
                          double tail);

/// Bounds that hold for every distribution in `range`, and at any stopping time.
Interval distribution_free_bounds(const Distribution& values, double mean, MetricRange range,
                                  double tail);

}  // namespace sortie
