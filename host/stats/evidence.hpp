#pragma once

#include <optional>
#include <string_view>

#include "host/stats/estimate.hpp"
#include "host/stats/metric_range.hpp"
#include "host/stats/sampled.hpp"

namespace sortie {

/// A mean or a quantile, with one-sided bounds. An end is infinite where nothing limits it.
struct Bounded : Interval {
  double value = 0;
  std::string_view method;
  /// Missions were cut short, so it could be any amount above `high`.
  bool is_censored = false;
};

/// What a case's missions have shown of one metric. Its intervals and bounds hold the error of
/// sampling any uncertain inputs too.
class Evidence {
 public:
  struct Sample {
    const Distribution& values;
    Scale scale = Scale::kAmount;
    MetricRange range{};
    Censored censored{};
    const SampledSums* sampled = nullptr;  // With `column`, where inputs are uncertain.
    std::size_t column = 0;
  };

  Evidence(const Sample& sample, Estimator& estimator);

  [[nodiscard]] const Sample& sample() const { return sample_; }
  /// Nothing where no mission had the metric. The functions below then must not be called.
  [[nodiscard]] const std::optional<Estimate>& estimate() const { return estimate_; }

  [[nodiscard]] Quantile quantile(double level, double tail = kTail) const;
  /// Of the quantile at `level` or, without one, of the mean.
  [[nodiscard]] Bounded bounds(std::optional<double> level, double tail) const;
  /// The share of the missions that are known to be at most `limit`, give or take a bin.
  [[nodiscard]] double share_up_to(double limit) const;
  /// How many independent missions they are worth, for a quantile near `value`.
  [[nodiscard]] double effective_missions(double value, double tail) const;

 private:
  Sample sample_;
  std::optional<Estimate> pooled_;  // As if all missions were independent.
  std::optional<Estimate> estimate_;
};

}  // namespace sortie
