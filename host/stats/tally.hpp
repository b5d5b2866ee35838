#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "host/stats/distribution.hpp"
#include "kernels/backend/stats/extremes.hpp"

namespace sortie {

template <class T, class Terms>
void add_each(std::vector<T>& totals, const Terms& terms) {
  for (std::size_t index = 0; index < totals.size(); ++index)
    totals[index] = totals[index] + terms[index];
}

/// The outcomes of some missions, reduced.
struct Tally {
  std::uint64_t missions = 0;
  std::vector<Distribution> metrics;
  std::vector<Extremes> extremes;  // Of each metric.
  std::vector<CurveSums> curves;   // For each point, each curve.

  Tally(std::size_t metric_count, std::size_t curve_samples)
      : metrics(metric_count), extremes(metric_count), curves(curve_samples) {}

  /// It has a row for each mission, from number `first`.
  void add_metrics(std::uint64_t first, std::span<const double> rows);
  /// With a row of samples for each mission.
  void add_curves(std::span<const CurveSample> rows);
  /// With rows of CurveSums.
  void add_curve_sums(std::span<const CurveSample> words);

  void merge(const Tally& other);
  bool operator==(const Tally&) const = default;
};

}  // namespace sortie
