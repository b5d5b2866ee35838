#include "host/stats/evidence.hpp"

#include <algorithm>
#include <cmath>

#include "host/stats/bounds.hpp"
#include "host/stats/input_error.hpp"

namespace sortie {

Evidence::Evidence(const Sample& sample, Estimator& estimator)
    : sample_(sample),
      pooled_(estimator.of_metric(sample.values, sample.scale, sample.censored)),
      estimate_(pooled_) {
  if (!estimate_ || sample.sampled == nullptr) return;
  InputSamplingError(sample.sampled->means, sample.column, estimate_->mean)
      .widen(*estimate_, sample.range);
  for (Quantile& each : estimate_->quantiles) each = quantile(each.level);
}

double Evidence::effective_missions(double value, double tail) const {
  const auto n = static_cast<double>(pooled_.value().n);
  if (sample_.sampled == nullptr) return n;
  return n / design_effect(sample_.sampled->metrics.at(sample_.column), value,
                           sample_.sampled->means.size(), tail);
}

Quantile Evidence::quantile(double level, double tail) const {
  const std::vector<BinSummary> bins = sample_.values.bins();
  const std::uint64_t n = pooled_.value().n;
  const double value = quantile_of(bins, level, {.low = 0, .high = n + 1}, {}).value;
  const auto worth = std::max<std::uint64_t>(std::llround(effective_missions(value, tail)), 1);
  const Ranks ranks = quantile_ranks(level, worth, tail);
  const auto scaled = [&](std::uint64_t rank) {
    return static_cast<std::uint64_t>(Uint128{rank} * n / worth);
  };
  return quantile_of(bins, level, {.low = scaled(ranks.low), .high = scaled(ranks.high - 1) + 1},
                     sample_.censored);
}

Bounded Evidence::bounds(std::optional<double> level, double tail) const {
  const Estimate& pooled = pooled_.value();
  const bool is_censored = sample_.censored.missions > 0;
  if (!level) {
    const MeanBounds bounds = bounds_on_mean(sample_.values, pooled, sample_.range, tail);
    if (sample_.sampled == nullptr) return {bounds, pooled.mean, bounds.method, is_censored};
    return {InputSamplingError(sample_.sampled->means, sample_.column, pooled.mean)
                .widened(bounds, tail, sample_.range),
            pooled.mean, "replicates", is_censored};
  }
  // A mission that hit its cap would have had more than that, whatever the rounding.
  constexpr double kJustAbove = 1 + 1e-8;
  const Quantile found = quantile(*level, tail);
  const double cap = sample_.sampled == nullptr
                         ? pooled.most
                         : sample_.sampled->metrics.at(sample_.column).least_cap;
  const double low = found.low.value_or(std::min(sample_.range.low, pooled.least));
  return {{.low = found.is_low_at_cap ? std::max(low, cap * kJustAbove) : low,
           .high = found.high.value_or(is_censored ? MetricRange::kNoLimit
                                                   : std::max(sample_.range.high, pooled.most))},
          found.value,
          "order-statistics",
          found.is_low_at_cap || (found.censored && sample_.censored.below_cap > 0)};
}

double Evidence::share_up_to(double limit) const {
  double count = 0;
  for (const BinSummary& bin : sample_.values.bins()) {
    if (limit < bin.least) break;
    count += static_cast<double>(bin.count) *
             (limit >= bin.most ? 1 : (limit - bin.least) / (bin.most - bin.least));
  }
  const auto n = static_cast<double>(pooled_.value().n);
  return (std::min(count, n - static_cast<double>(sample_.censored.at_cap)) -
          static_cast<double>(sample_.censored.below_cap)) /
         n;
}

}  // namespace sortie
