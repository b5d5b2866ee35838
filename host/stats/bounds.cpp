#include "host/stats/bounds.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "host/base/rounding.hpp"
#include "kernels/core/math.hpp"

namespace sortie {
namespace {

/// A lower bound on ln ∏(1 + gain·(m - x)) over the values x. The logarithm is concave, so a bin's
/// values are replaced by its two extremes, in the shares that keep its mean.
double log_wealth(const std::vector<BinSummary>& bins, double m, double gain) {
  const auto at = [&](double x) { return std::log1p(std::max(gain * (m - x), -1.0)); };
  double sum = 0;
  for (const BinSummary& bin : bins) {
    const double share = bin.most > bin.least ? (bin.most - bin.mean) / (bin.most - bin.least) : 0;
    const double each =
        share > 0 && share < 1 ? share * at(bin.least) + (1 - share) * at(bin.most) : at(bin.most);
    sum += static_cast<double>(bin.count) * each;
  }
  return sum;
}

/// Whether values of at most `high` rule out a mean of m or more. With such a mean the wealth
/// W = ∏(1 + λ(m - x)/(high - m)) is a supermartingale for each stake λ in (0, 1], so by Ville's
/// inequality it ever reaches 1/α with a chance of at most α. The stakes 1, 1/2, 1/4, ... share
/// `tail` between them.
bool rules_out(const std::vector<BinSummary>& bins, double m, double high, double tail) {
  constexpr int kStakes = 32;
  double before = -MetricRange::kNoLimit;
  for (int k = 0; k < kStakes; ++k) {
    const double wealth = log_wealth(bins, m, std::ldexp(1 / (high - m), -k));
    if (wealth >= std::log((k + 1) * (k + 2) / tail)) return true;
    if (wealth < before) break;  // ln W is concave in λ, so smaller stakes gain still less.
    before = wealth;
  }
  return false;
}

double upper_bound(const std::vector<BinSummary>& bins, double mean, double high, double tail) {
  constexpr int kHalvings = 56;
  constexpr int kPortableDigits = 10;  // C libraries differ in the last bits of a logarithm.
  if (std::isinf(high) || high <= mean) return high;
  double allowed = mean;
  double excluded = high;
  for (int halving = 0; halving < kHalvings; ++halving) {
    const double middle = allowed + (excluded - allowed) / 2;
    if (middle == allowed || middle == excluded) break;
    (rules_out(bins, middle, high, tail) ? excluded : allowed) = middle;
  }
  return std::clamp(to_digits(excluded, kPortableDigits), mean, high);
}

/// How far the mean may lie above its estimate, by Student's t with two allowances. `room` is the
/// way from the estimate to the end of the range.
double t_margin(const Estimate& estimate, double skewness, double event, double room, double tail) {
  const auto n = static_cast<double>(estimate.n);
  // A sample that is short of its long tail has both too low a mean and too small an error. This is
  // the first term of the Cornish-Fisher expansion of t, taken only where it widens the bound.
  double t = t_multiplier(estimate.n, tail);
  t += std::max(skewness, 0.0) * (2 * t * t + 1) / (6 * std::sqrt(n));

  // An outcome that no mission has shown yet may still have a chance of up to ln(1/tail)/n. It is
  // taken to be one event, or as large as the largest value, away from the mean.
  const double jump = std::min(std::max({event, estimate.most, -estimate.least}), room);
  const double unseen = jump * -math::log(tail) / n;
  const double seen = t * estimate.se.value();
  return std::min(std::sqrt(seen * seen + unseen * unseen), room);
}

}  // namespace

Interval distribution_free_bounds(const Distribution& values, double mean, MetricRange range,
                                  double tail) {
  std::vector<BinSummary> bins = values.bins();
  const double high = upper_bound(bins, mean, range.high, tail);
  for (BinSummary& bin : bins)
    bin = {.count = bin.count, .least = -bin.most, .most = -bin.least, .mean = -bin.mean};
  return {.low = 0.0 - upper_bound(bins, -mean, -range.low, tail), .high = high};
}

MeanBounds bounds_on_mean(const Distribution& values, const Estimate& estimate, MetricRange range,
                          double tail) {
  // A value may lie a rounding error outside the range.
  range.low = std::min(range.low, estimate.least);
  range.high = std::max(range.high, estimate.most);
  const double mean = estimate.mean;
  if (estimate.ci_method == "clopper-pearson" && !range.is_constant())
    return {clopper_pearson(estimate.events, estimate.n, tail), estimate.ci_method};
  if (estimate.ci_method != "t" || !estimate.reliable || range.is_constant())
    return {distribution_free_bounds(values, mean, range, tail), "distribution-free"};
  return {
      {.low = mean - t_margin(estimate, -estimate.skewness, range.event, mean - range.low, tail),
       .high = mean + t_margin(estimate, estimate.skewness, range.event, range.high - mean, tail)},
      estimate.ci_method};
}

}  // namespace sortie
