#include "host/stats/sampled.hpp"

#include <algorithm>
#include <functional>

namespace sortie {
namespace {

void write_means(ByteWriter& bytes, const PointMeans& points) {
  bytes.number(points.size());
  for (const auto& [point, row] : points) {
    bytes.number(point);
    bytes.number(row.size());
    for (const auto [n, mean] : row) {
      bytes.number(n);
      bytes.real(mean);
    }
  }
}

PointMeans read_means(ByteReader& bytes) {
  PointMeans points;
  for (std::size_t left = bytes.size(); left > 0; --left) {
    std::vector<PointMean>& row = points[bytes.number()];
    row.resize(bytes.size());
    for (PointMean& each : row) each = {.n = bytes.number(), .mean = bytes.real()};
  }
  return points;
}

}  // namespace

PointMean PointMean::of(const Distribution& values) {
  const std::vector<BinSummary> bins = values.bins();
  return bins.empty() ? PointMean() : PointMean{.n = count_of(bins), .mean = mean_of(bins)};
}

void SampledMetric::count(std::uint64_t point, const Distribution& values) {
  for (const auto& [bin, sums] : values.sums())
    counts[bin >> kCoarseBits][point % kReplicates] += sums.count;
}

void SampledMetric::merge(const SampledMetric& other) {
  range = {.low = std::min(range.low, other.range.low),
           .high = std::max(range.high, other.range.high),
           .event = std::max(range.event, other.range.event)};
  least_cap = std::min(least_cap, other.least_cap);
  censored_below_cap += other.censored_below_cap;
  for (const auto& [bin, more] : other.counts) {
    auto& own = counts[bin];
    std::ranges::transform(own, more, own.begin(), std::plus());
  }
}

void SampledSums::merge(const SampledSums& other) {
  means.insert_range(other.means);
  differences.insert_range(other.differences);
  halves.insert_range(other.halves);
  metrics.resize(std::max(metrics.size(), other.metrics.size()));
  for (std::size_t column = 0; column < other.metrics.size(); ++column)
    metrics[column].merge(other.metrics[column]);
}

void SampledSums::write(ByteWriter& bytes) const {
  for (const PointMeans* points : {&means, &differences, &halves}) write_means(bytes, *points);
  bytes.number(metrics.size());
  for (const SampledMetric& metric : metrics) {
    for (const double value :
         {metric.range.low, metric.range.high, metric.range.event, metric.least_cap})
      bytes.real(value);
    bytes.number(metric.censored_below_cap);
    bytes.number(metric.counts.size());
    for (const auto& [bin, counts] : metric.counts) {
      bytes.number(bin + kFirstAbsentBin);
      for (const std::uint64_t count : counts) bytes.number(count);
    }
  }
}

SampledSums SampledSums::read(ByteReader& bytes) {
  SampledSums sums{.means = read_means(bytes),
                   .differences = read_means(bytes),
                   .halves = read_means(bytes),
                   .metrics = std::vector<SampledMetric>(bytes.size())};
  for (SampledMetric& metric : sums.metrics) {
    metric = {.range = {.low = bytes.real(), .high = bytes.real(), .event = bytes.real()},
              .least_cap = bytes.real(),
              .censored_below_cap = bytes.number()};
    for (std::size_t left = bytes.size(); left > 0; --left) {
      for (std::uint64_t& count : metric.counts[static_cast<Bin>(bytes.number() - kFirstAbsentBin)])
        count = bytes.number();
    }
  }
  return sums;
}

}  // namespace sortie
