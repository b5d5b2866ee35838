#include "host/stats/input_error.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "kernels/core/special.hpp"

namespace sortie {
namespace {

/// The standard error of a ratio of two totals, from each replicate's part in them.
class ReplicateRatio {
 public:
  void add(std::uint64_t replicate, double sum, double n) {
    sums_[replicate] += sum;
    counts_[replicate] += n;
    total_ += n;
  }

  [[nodiscard]] double total() const { return total_; }
  [[nodiscard]] double ratio() const {
    return std::ranges::fold_left(sums_, 0.0, std::plus()) / total_;
  }
  [[nodiscard]] std::uint64_t replicates() const {
    return kReplicates - std::ranges::count(counts_, 0.0);
  }
  /// It needs two replicates.
  [[nodiscard]] double se() const {
    double squares = 0;
    for (const auto [sum, n] : std::views::zip(sums_, counts_))
      squares += math::square((sum - n * ratio()) / total_);
    const auto count = static_cast<double>(replicates());
    return std::sqrt(squares * count / (count - 1));
  }

 private:
  std::array<double, kReplicates> sums_{}, counts_{};
  double total_ = 0;
};

}  // namespace

InputSamplingError::InputSamplingError(const PointMeans& points, std::size_t column, double mean)
    : mean_(mean) {
  ReplicateRatio deviations;
  for (const auto& [point, row] : points) {
    const auto n = static_cast<double>(row.at(column).n);
    const double deviation = n * (row[column].mean - mean);
    deviations.add(point % kReplicates, deviation, n);
    pull_ = {.low = std::max(pull_.low, -deviation), .high = std::max(pull_.high, deviation)};
  }
  replicates_ = deviations.replicates();
  if (replicates_ < 2) return;
  se_ = deviations.se();
  pull_ = {.low = pull_.low / deviations.total(), .high = pull_.high / deviations.total()};
}

Interval InputSamplingError::widened(Interval bounds, double tail, MetricRange range) const {
  if (replicates_ < 2)
    return {.low = std::min(bounds.low, range.low), .high = std::max(bounds.high, range.high)};
  // Inputs that no point has reached may still have the chance of ln(1/tail) points. They are taken
  // to be as far out as the farthest point.
  const auto margin = [&](double pull) {
    return std::sqrt(math::square(t_multiplier(replicates_, tail) * se_) +
                     math::square(pull * math::log(tail)));
  };
  return {.low = std::min(bounds.low, std::max(mean_ - margin(pull_.low), range.low)),
          .high = std::max(bounds.high, std::min(mean_ + margin(pull_.high), range.high))};
}

void InputSamplingError::widen(MeanEstimate& estimate, MetricRange range) const {
  if (!estimate.ci95 || estimate.sd == 0) return;
  if (replicates_ < 2) {
    estimate.ci95.reset();
    return;
  }
  const Interval interval = widened(*estimate.ci95, kTail, range);
  if (interval.low < estimate.ci95->low || interval.high > estimate.ci95->high)
    estimate.ci_method = "replicates";
  estimate.ci95 = interval;
  estimate.se = std::max(estimate.se.value_or(0), se_);
}

double design_effect(const SampledMetric& metric, double value, std::uint64_t points, double tail) {
  const Bin own = bin_of(value) >> SampledMetric::kCoarseBits;
  double effect = 0;
  double missions = 0;
  for (const Bin last : {own - 1, own}) {
    ReplicateRatio below;
    for (const auto& [bin, counts] : metric.counts) {
      for (std::size_t replicate = 0; replicate < kReplicates; ++replicate) {
        const auto count = static_cast<double>(counts[replicate]);
        below.add(replicate, bin <= last ? count : 0, count);
      }
    }
    missions = below.total();
    const double share = below.ratio();
    if (below.replicates() < 2 || share == 0 || share == 1) continue;
    const double for_few_replicates =
        t_multiplier(below.replicates(), tail) / t_multiplier(kMostMissions, tail);
    effect = std::max(
        {effect, 1.0,
         math::square(for_few_replicates * below.se()) * missions / (share * (1 - share))});
  }
  // Where the bins are too coarse to tell, each point counts as one mission.
  return effect > 0 ? effect : std::max(missions / static_cast<double>(points), 1.0);
}

std::array<double, 3> spread_over_inputs(const PointMeans& points, std::size_t column,
                                         const Estimate& pooled) {
  std::vector<double> means;
  double between = 0;
  for (const auto& [point, row] : points) {
    if (row.at(column).n == 0) continue;
    means.push_back(row[column].mean);
    between += static_cast<double>(row[column].n) * math::square(means.back() - pooled.mean);
  }
  std::ranges::sort(means);

  // Noise scatters the points' means. They are drawn together until their variance is what an
  // analysis of variance leaves for the inputs (Louis, 1984).
  const auto count = static_cast<double>(means.size());
  const auto n = static_cast<double>(pooled.n);
  const double within = std::max(math::square(pooled.sd.value_or(0)) * (n - 1) - between, 0.0);
  const double noise = n > count ? within / (n - count) * (count - 1) : 0;
  // Noise alone gives a chi-square law, which seldom lies three standard deviations above its mean.
  const bool stands_out = between > noise * (1 + 3 * std::sqrt(2 / std::max(count - 1, 1.0)));
  const double scale = stands_out ? std::sqrt(1 - noise / between) : 0;
  const auto at = [&](double level) {
    const double place = std::clamp(level * count - 0.5, 0.0, count - 1);
    const double value =
        std::lerp(means[static_cast<std::size_t>(place)],
                  means[static_cast<std::size_t>(std::ceil(place))], place - std::floor(place));
    return pooled.mean + scale * (value - pooled.mean);
  };
  return {at(0.05), at(0.5), at(0.95)};
}

}  // namespace sortie
