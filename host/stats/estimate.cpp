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

MeanEstimate Estimator::of_mean(std::uint64_t n, double mean, double scatter, Scale scale) {
  const auto count = static_cast<double>(n);
  MeanEstimate estimate{.n = n, .mean = mean, .ci_method = "t"};
  if (n > 1) {
    estimate.sd = std::sqrt(scatter / (count - 1));
    estimate.se = *estimate.sd / std::sqrt(count);
  }
  if (scale == Scale::kYesNo) {
    estimate.ci95 = clopper_pearson(std::llround(mean * count), n);
    estimate.ci_method = "clopper-pearson";
  } else if (mean == 0 && scale != Scale::kSigned) {
    estimate.ci95 = critical_values(n).no_events;
    estimate.ci_method = "chance-of-any";
  } else if (estimate.se) {
    const double half_width = critical_values(n).t * *estimate.se;
    estimate.ci95 = {
        .low = scale == Scale::kSigned ? mean - half_width : std::max(mean - half_width, 0.0),
        .high = scale == Scale::kFraction ? std::min(mean + half_width, 1.0) : mean + half_width};
  }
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
