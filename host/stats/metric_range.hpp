#pragma once

#include <limits>

namespace sortie {

/// The values that a metric can take in one scenario. An end is infinite where nothing limits it.
struct MetricRange {
  static constexpr double kNoLimit = std::numeric_limits<double>::infinity();

  double low = -kNoLimit, high = kNoLimit;
  /// What one event, such as a miss, adds to the metric. It is 0 for a length, time or angle.
  double event = 0;

  [[nodiscard]] bool is_constant() const { return low == high; }
};

}  // namespace sortie
