#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "host/stats/distribution.hpp"

namespace sortie {

/// The outcomes of some missions, reduced.
struct Tally {
  std::uint64_t missions = 0;
  std::vector<Distribution> metrics;
  std::vector<CurveSums> curves;  // For each point, each curve.

  Tally(std::size_t metric_count, std::size_t curve_samples)
      : metrics(metric_count), curves(curve_samples) {}

  /// Both arrays have a row for each mission.
  void add_rows(std::span<const double> metric_rows, std::span<const CurveSample> curve_rows);
  void add_curves(std::span<const CurveSums> sums);
  void merge(const Tally& other);
  bool operator==(const Tally&) const = default;
};

}  // namespace sortie
