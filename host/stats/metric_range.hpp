#pragma once

#include <limits>

namespace sortie {

/// The values that a metric can take in one scenario. An end is infinite where nothing limits it.
struct MetricRange {
  static constexpr double kNoLimit = std::numeric_limits<double>::infinity();

  double low = -kNoLimit, high = kNoLimit;
  /// What one event that a sample may lack, such as a miss, could add to the metric.
  double event = 0;

  bool operator==(const MetricRange&) const = default;
  [[nodiscard]] bool is_constant() const { return low == high; }
};

}  // namespace sortie
