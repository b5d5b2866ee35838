#include "host/stats/sobol_indices.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <ranges>

#include "kernels/core/special.hpp"

namespace sortie {
namespace {

/// One term of an estimator, summed over each replicate's points.
using ByReplicate = std::array<double, kReplicates>;

double total_of(const ByReplicate& sums) { return std::ranges::fold_left(sums, 0.0, std::plus()); }

/// A part of the variance over the whole, with its interval by a jackknife of the replicates.
SobolIndex share_of(const ByReplicate& part, const ByReplicate& variance,
                    const std::vector<std::size_t>& replicates) {
  const double value = total_of(part) / total_of(variance);
  double squares = 0;
  for (const std::size_t left_out : replicates)
    squares += math::square(
        (total_of(part) - part[left_out]) / (total_of(variance) - variance[left_out]) - value);
  const auto count = static_cast<double>(replicates.size());
  // The replicates' terms are products, and so skewed. Without this, 93 to 94% of the first-order
  // intervals held the truth in benchmarks/interval_coverage.py, with seeds from 1001.
  constexpr double kForSkew = 1.15;
  const double margin =
      kForSkew * t_multiplier(replicates.size()) * std::sqrt(squares * (count - 1) / count);
  return {.value = value, .ci95 = {.low = value - margin, .high = value + margin}};
}

/// Whether its mean is clearly above zero.
bool stands_out(const ByReplicate& variance, const std::vector<std::size_t>& replicates) {
  const auto count = static_cast<double>(replicates.size());
  const double mean = total_of(variance) / count;
  double squares = 0;
  for (const std::size_t replicate : replicates)
    squares += math::square(variance[replicate] - mean);
  return mean > t_multiplier(replicates.size()) * std::sqrt(squares / (count - 1) / count);
}

}  // namespace

std::optional<std::vector<SobolIndices>> sobol_indices(const PointMeans& halves) {
  auto whole = halves | std::views::filter([](const auto& point) {
                 return !std::ranges::contains(point.second, 0U, &PointMean::n);
               });
  if (whole.empty()) return std::nullopt;
  // Summed as differences from one value, so that a constant metric has no variance at all.
  const double origin = whole.front().second.front().mean;
  double sum = 0;
  double count = 0;
  for (const PointMean& each : whole | std::views::values | std::views::join) {
    sum += each.mean - origin;
    ++count;
  }
  const double centre = origin + sum / count;

  const std::size_t inputs = whole.front().second.size() / 2 - 2;
  std::vector<ByReplicate> first_orders(inputs);
  std::vector<ByReplicate> totals(inputs);
  ByReplicate variance{};
  std::array<double, 2> means{};  // Of each half, over A and B.
  ByReplicate points{};
  const auto pair_in = [&](const std::vector<PointMean>& row, std::size_t matrix) {
    return std::array{row[2 * matrix].mean - centre, row[2 * matrix + 1].mean - centre};
  };
  for (const auto& [point, row] : whole) {
    const std::size_t replicate = point % kReplicates;
    const auto a = pair_in(row, 0);
    const auto b = pair_in(row, inputs + 1);
    ++points[replicate];
    variance[replicate] += (a[0] * a[1] + b[0] * b[1]) / 2;
    for (const int half : {0, 1}) means[half] += (a[half] + b[half]) / 2;
    for (std::size_t input = 0; input < inputs; ++input) {
      const auto mixed = pair_in(row, input + 1);
      const std::array change{mixed[0] - a[0], mixed[1] - a[1]};
      first_orders[input][replicate] += (b[0] * change[1] + b[1] * change[0]) / 2;
      totals[input][replicate] += change[0] * change[1] / 2;
    }
  }
  std::vector<std::size_t> replicates;
  for (std::size_t replicate = 0; replicate < kReplicates; ++replicate) {
    variance[replicate] -= points[replicate] * means[0] * means[1] / math::square(total_of(points));
    if (points[replicate] > 0) replicates.push_back(replicate);
  }
  if (replicates.size() < 3 || !stands_out(variance, replicates)) return std::nullopt;

  std::vector<SobolIndices> indices;
  for (const auto [first_order, total] : std::views::zip(first_orders, totals))
    indices.push_back({.first_order = share_of(first_order, variance, replicates),
                       .total = share_of(total, variance, replicates)});
  return indices;
}

}  // namespace sortie
