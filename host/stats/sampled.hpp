#pragma once

// What a case with uncertain inputs keeps beside its pooled sums. A sample point is never split
// between tasks, so its means are the same whoever flies it.

#include <array>
#include <cstdint>
#include <map>
#include <vector>

#include "host/stats/bytes.hpp"
#include "host/stats/metric_range.hpp"

namespace sortie {

/// Point p belongs to replicate p % kReplicates. Each replicate scrambles the Sobol sequence anew,
/// so they are independent, and their spread measures the error of sampling the inputs.
inline constexpr std::size_t kReplicates = 16;

struct PointMean {
  std::uint64_t n = 0;
  double mean = 0;

  static PointMean of(const Distribution& values);
  bool operator==(const PointMean&) const = default;
};

/// A row of means for each sample point, by its number.
using PointMeans = std::map<std::uint64_t, std::vector<PointMean>>;

/// Of one metric, over all points.
struct SampledMetric {
  static constexpr int kCoarseBits = 3;  // So there are 32 coarse bins to an octave.

  MetricRange range{.low = MetricRange::kNoLimit, .high = -MetricRange::kNoLimit};
  /// Of the caps that have cut a mission short, and how many were cut short below their own.
  double least_cap = MetricRange::kNoLimit;
  std::uint64_t censored_below_cap = 0;
  /// How many values each replicate has in each coarse bin.
  std::map<Bin, std::array<std::uint64_t, kReplicates>> counts{};

  void count(std::uint64_t point, const Distribution& values);
  void merge(const SampledMetric& other);
  bool operator==(const SampledMetric&) const = default;
};

struct SampledSums {
  PointMeans means, differences;  // By metric.
  /// Of `sensitivity.metric`, in both halves of the missions of each of Saltelli's matrices.
  PointMeans halves;
  std::vector<SampledMetric> metrics;

  void merge(const SampledSums& other);
  bool operator==(const SampledSums&) const = default;

  void write(ByteWriter& bytes) const;
  static SampledSums read(ByteReader& bytes);
};

}  // namespace sortie
