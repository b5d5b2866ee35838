#pragma once

// The error that comes of sampling uncertain inputs, measured by the spread of the replicates.

#include <array>

#include "host/stats/estimate.hpp"
#include "host/stats/sampled.hpp"

namespace sortie {

/// Of the mean of one column.
class InputSamplingError {
 public:
  InputSamplingError(const PointMeans& points, std::size_t column, double mean);

  /// `bounds` take the missions as independent. They are widened, within `range`, wherever the
  /// replicates call for more.
  [[nodiscard]] Interval widened(Interval bounds, double tail, MetricRange range) const;
  /// Likewise, for an estimate's standard error and interval.
  void widen(MeanEstimate& estimate, MetricRange range) const;

  [[nodiscard]] std::uint64_t replicates() const { return replicates_; }

 private:
  double mean_;
  double se_ = 0;
  std::uint64_t replicates_ = 0;
  Interval pull_;  // The most that any one point moves the mean, down and up.
};

/// How many missions are worth one independent mission, for a quantile near `value`: Kish's design
/// effect for the share of values below it (Woodruff, 1952).
double design_effect(const SampledMetric& metric, double value, std::uint64_t points, double tail);

/// The 5, 50 and 95% points of a metric's mean over the inputs, without the simulation's noise.
std::array<double, 3> spread_over_inputs(const PointMeans& points, std::size_t column,
                                         const Estimate& pooled);

}  // namespace sortie
