#include "host/stats/estimate.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "host/stats/wide_integer.hpp"

namespace sortie {
namespace {

constexpr std::array kQuantileLevels{0.05, 0.5, 0.95, 0.99};

struct HigherMoments {
  double skewness = 0, excess_kurtosis = 0;
};

HigherMoments shape_of(const std::vector<BinSummary>& bins, double n, double mean, double scatter) {
  const double sd = std::sqrt(scatter / n);
  HigherMoments shape{.excess_kurtosis = -3};
  for (const BinSummary& bin : bins) {
    const double z = (bin.mean - mean) / sd;
    const double between = static_cast<double>(bin.count) * z * z;
    const double within = bin.scatter / sd / sd;
    shape.skewness += z * (between + 3 * within) / n;
    shape.excess_kurtosis += z * z * (between + 6 * within) / n;
  }
  return shape;
}

/// A t interval's coverage error grows as skewness²/n, and is small once n > 28 + 25·skewness²,
/// which is Cochran's rule as Sugden, Smith and Jones (2000) extended it. Where k missions carry
/// the estimate, the squared skewness is about n/k, so this asks for k > 25. So is the kurtosis,
/// even where those missions lie on both sides and cancel in the skewness.
bool t_interval_holds(HigherMoments shape, double n) {
  return n > 28 + 25 * std::max(shape.skewness * shape.skewness, shape.excess_kurtosis);
}

const BinSummary& bin_at_rank(const std::vector<BinSummary>& bins, std::uint64_t rank) {
  std::uint64_t passed = 0;
  return *std::ranges::find_if(
      bins, [&](const BinSummary& bin) { return (passed += bin.count) >= rank; });
}

/// By the estimate's own method, given the critical values for its n.
std::optional<Interval> interval_for(const MeanEstimate& estimate, Scale scale, double t,
                                     Interval no_events) {
  const bool is_signed = scale == Scale::kSigned;
  if (estimate.ci_method == "chance-of-any")
    return Interval{.low = is_signed ? -no_events.high : 0, .high = no_events.high};
  if (estimate.ci_method == "clopper-pearson") {
    return clopper_pearson(std::llround(estimate.mean * static_cast<double>(estimate.n)),
                           estimate.n);
  }
  if (!estimate.se) return std::nullopt;
  const double low = estimate.mean - t * *estimate.se;
  const double high = estimate.mean + t * *estimate.se;
  return Interval{.low = is_signed ? low : std::max(low, 0.0),
                  .high = scale == Scale::kFraction ? std::min(high, 1.0) : high};
}

}  // namespace

// A censored mission's true value is above its recorded one. Those below the cap may hold any
// rank, so each may move every order statistic up by one place.
Quantile quantile_of(const std::vector<BinSummary>& bins, double level, Ranks interval,
                     Censored censored) {
  constexpr std::uint64_t kParts = 1'000'000'000'000;  // In whole numbers, so that ⌈qn⌉ is exact.
  const std::uint64_t n = count_of(bins);
  const auto rank = static_cast<std::uint64_t>(
      (Uint128{n} * std::llround(level * static_cast<double>(kParts)) + kParts - 1) / kParts);
  const std::uint64_t known = n - censored.at_cap;  // The ranks above this are over the cap.
  Quantile quantile{
      .level = level,
      .value = rank > known ? bin_at_rank(bins, rank).most : bin_at_rank(bins, rank).mean,
      .is_low_at_cap = interval.low > known};
  if (interval.low >= 1) quantile.low = bin_at_rank(bins, interval.low).least;
  // A shift within the quantile's own sampling error only widens its interval.
  const std::uint64_t shifted = rank + censored.below_cap;
  quantile.censored = shifted > known || bin_at_rank(bins, shifted).least >
                                             bin_at_rank(bins, std::min(interval.high, n)).most;
  if (const std::uint64_t high = interval.high + censored.below_cap;
      high <= known && !quantile.censored)
    quantile.high = bin_at_rank(bins, high).most;
  return quantile;
}

const Estimator::CriticalValues& Estimator::critical_values(std::uint64_t n) {
  const auto [entry, is_new] = known_.try_emplace(n);
  CriticalValues& values = entry->second;
  if (is_new) {
    values = {.t = n > 1 ? t_multiplier(n) : 0, .no_events = clopper_pearson(0, n)};
    for (const double level : kQuantileLevels) values.ranks.push_back(quantile_ranks(level, n));
  }
  return values;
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
  estimate.ci95 = interval_for(estimate, scale, critical_values(n).t, critical_values(n).no_events);
  return estimate;
}

std::optional<Estimate> Estimator::of_metric(const Distribution& distribution, Scale scale,
                                             Censored censored) {
  const std::vector<BinSummary> bins = distribution.bins();
  if (bins.empty()) return std::nullopt;
  const std::uint64_t n = count_of(bins);
  const auto count = static_cast<double>(n);
  const double mean = mean_of(bins);
  double scatter = 0;
  for (const BinSummary& bin : bins) {
    scatter += bin.scatter + static_cast<double>(bin.count) * (bin.mean - mean) * (bin.mean - mean);
  }

  Estimate estimate{of_mean(n, mean, scatter, scale), bins.front().least, bins.back().most};
  estimate.root_mean_square = std::sqrt(mean * mean + scatter / count);
  for (const BinSummary& bin : bins) estimate.events += bin.mean == 0 ? 0 : bin.count;
  estimate.reliable = estimate.ci_method != "t";
  if (!estimate.reliable && scatter / count > 0) {
    const HigherMoments shape = shape_of(bins, count, mean, scatter);
    estimate.skewness = shape.skewness;
    estimate.reliable = t_interval_holds(shape, count);
  }
  const std::vector<Ranks>& ranks = critical_values(n).ranks;
  for (std::size_t i = 0; i < ranks.size(); ++i)
    estimate.quantiles.push_back(quantile_of(bins, kQuantileLevels[i], ranks[i], censored));
  return estimate;
}

MeanEstimate Estimator::of_curve_point(const CurveSums& sums, std::uint64_t n, Scale scale) {
  const double unit = scale == Scale::kFraction ? 1 / kCurveUnitsInOne : 1;
  const Uint256 squares = Uint256(sums.square_overflows) << 128 | sums.squares;
  const Uint256 spread = squares * n - Uint256(sums.samples) * sums.samples;
  const auto count = static_cast<double>(n);
  return of_mean(n, static_cast<double>(sums.samples) / count * unit,
                 as_double(spread) / count * unit * unit, scale);
}

}  // namespace sortie
