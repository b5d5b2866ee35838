#include "host/stats/estimate.hpp"

#include <algorithm>
#include <array>
#include <boost/multiprecision/cpp_int.hpp>
#include <cmath>

namespace sortie {
namespace {

constexpr std::array<std::uint64_t, 4> kQuantilePercents{5, 50, 95, 99};

double level_of(std::uint64_t percent) { return static_cast<double>(percent) / 100; }

/// A t interval's coverage error grows as skewness²/n, and is small once n > 28 + 25·skewness².
/// Where k missions carry the estimate the squared skewness is about n/k, so it asks for k > 25.
bool t_interval_holds(const std::vector<BinSummary>& bins, double n, double mean, double scatter) {
  const double sd = std::sqrt(scatter / n);
  double skewness = 0;
  if (sd > 0) {
    for (const BinSummary& bin : bins) {
      const double z = (bin.mean - mean) / sd;
      skewness += z * (static_cast<double>(bin.count) * z * z + 3 * bin.scatter / sd / sd) / n;
    }
  }
  return n > 28 + 25 * skewness * skewness;
}

const BinSummary& bin_at_rank(const std::vector<BinSummary>& bins, std::uint64_t rank) {
  std::uint64_t passed = 0;
  return *std::ranges::find_if(
      bins, [&](const BinSummary& bin) { return (passed += bin.count) >= rank; });
}

/// By the estimate's own method, given the critical values for `tail`.
std::optional<Interval> interval_for(const MeanEstimate& estimate, Scale scale, double tail,
                                     double t, Interval no_events) {
  const bool is_signed = scale == Scale::kSigned;
  if (estimate.ci_method == "chance-of-any")
    return Interval{.low = is_signed ? -no_events.high : 0, .high = no_events.high};
  if (estimate.ci_method == "clopper-pearson") {
    return clopper_pearson(std::llround(estimate.mean * static_cast<double>(estimate.n)),
                           estimate.n, tail);
  }
  if (!estimate.se) return std::nullopt;
  const double low = estimate.mean - t * *estimate.se;
  const double high = estimate.mean + t * *estimate.se;
  return Interval{.low = is_signed ? low : std::max(low, 0.0),
                  .high = scale == Scale::kFraction ? std::min(high, 1.0) : high};
}

}  // namespace

const Estimator::CriticalValues& Estimator::critical_values(std::uint64_t n) {
  const auto [entry, is_new] = known_.try_emplace(n);
  CriticalValues& values = entry->second;
  if (is_new) {
    values = {.t = n > 1 ? t_multiplier(n) : 0, .no_events = clopper_pearson(0, n)};
    for (const std::uint64_t percent : kQuantilePercents) {
      values.ranks.push_back(quantile_ranks(level_of(percent), n));
    }
  }
  return values;
}

std::optional<Interval> one_sided_bounds(const MeanEstimate& estimate, Scale scale,
                                         double confidence) {
  const double tail = 1 - confidence;
  return interval_for(estimate, scale, tail, estimate.n > 1 ? t_multiplier(estimate.n, tail) : 0,
                      clopper_pearson(0, estimate.n, tail));
}

MeanEstimate Estimator::of_mean(std::uint64_t n, double mean, double scatter, Scale scale) {
  const auto count = static_cast<double>(n);
  MeanEstimate estimate{.n = n, .mean = mean, .ci_method = "t"};
  if (n > 1) {
    estimate.sd = std::sqrt(scatter / (count - 1));
    estimate.se = *estimate.sd / std::sqrt(count);
  }
  if (mean == 0 && scatter == 0) estimate.ci_method = "chance-of-any";
  if (scale == Scale::kYesNo) estimate.ci_method = "clopper-pearson";
  estimate.ci95 =
      interval_for(estimate, scale, kTail, critical_values(n).t, critical_values(n).no_events);
  return estimate;
}

std::optional<Estimate> Estimator::of_metric(const Distribution& distribution, Scale scale) {
  const std::vector<BinSummary> bins = distribution.bins();
  if (bins.empty()) return std::nullopt;
  std::uint64_t n = 0;
  double sum = 0;
  for (const BinSummary& bin : bins) {
    n += bin.count;
    sum += static_cast<double>(bin.count) * bin.mean;
  }
  const auto count = static_cast<double>(n);
  const double mean = std::clamp(sum / count, bins.front().least, bins.back().most);
  double scatter = 0;
  for (const BinSummary& bin : bins) {
    scatter += bin.scatter + static_cast<double>(bin.count) * (bin.mean - mean) * (bin.mean - mean);
  }

  Estimate estimate{of_mean(n, mean, scatter, scale), bins.front().least, bins.back().most};
  estimate.root_mean_square = std::sqrt(mean * mean + scatter / count);
  for (const BinSummary& bin : bins) estimate.events += bin.mean == 0 ? 0 : bin.count;
  estimate.reliable = estimate.ci_method != "t" || t_interval_holds(bins, count, mean, scatter);
  const std::vector<Ranks>& ranks = critical_values(n).ranks;
  for (std::size_t i = 0; i < ranks.size(); ++i) {
    const std::uint64_t rank = (kQuantilePercents[i] * n + 99) / 100;
    Quantile quantile{.level = level_of(kQuantilePercents[i]),
                      .value = bin_at_rank(bins, rank).mean,
                      .rank = rank};
    if (ranks[i].low >= 1) quantile.low = bin_at_rank(bins, ranks[i].low).least;
    if (ranks[i].high <= n) quantile.high = bin_at_rank(bins, ranks[i].high).most;
    estimate.quantiles.push_back(quantile);
  }
  return estimate;
}

MeanEstimate Estimator::of_curve_point(const CurveSums& sums, std::uint64_t n, Scale scale) {
  using boost::multiprecision::uint256_t;
  const double unit = scale == Scale::kFraction ? 1 / kCurveUnitsInOne : 1;
  const uint256_t squares = uint256_t(sums.square_overflows) << 128 | sums.squares;
  const uint256_t spread = squares * n - uint256_t(sums.samples) * sums.samples;
  const auto count = static_cast<double>(n);
  return of_mean(n, static_cast<double>(sums.samples) / count * unit,
                 spread.convert_to<double>() / count * unit * unit, scale);
}

}  // namespace sortie
