#include "host/stats/estimate.hpp"

#include <algorithm>
#include <array>
#include <boost/multiprecision/cpp_int.hpp>
#include <cmath>

namespace sortie {
namespace {

constexpr std::array<std::uint64_t, 4> kQuantilePercents{5, 50, 95, 99};

double level_of(std::uint64_t percent) { return static_cast<double>(percent) / 100; }

/// Cochran's rule as Sugden, Smith and Jones amended it: a t interval needs n > 28 + 25·skewness².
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

Estimator::Estimator(std::uint64_t n)
    : n_(n), t_(n > 1 ? t_multiplier(n) : 0), no_events_(clopper_pearson(0, n)) {
  for (const std::uint64_t percent : kQuantilePercents)
    ranks_.push_back(quantile_ranks(level_of(percent), n));
}

MeanEstimate Estimator::of_mean(double mean, double scatter, Scale scale) const {
  const auto n = static_cast<double>(n_);
  MeanEstimate estimate{.n = n_, .mean = mean, .ci_method = "t"};
  if (n_ > 1) {
    estimate.sd = std::sqrt(scatter / (n - 1));
    estimate.se = *estimate.sd / std::sqrt(n);
  }
  if (scale == Scale::kYesNo) {
    estimate.ci95 = clopper_pearson(std::llround(mean * n), n_);
    estimate.ci_method = "clopper-pearson";
  } else if (mean == 0) {
    estimate.ci95 = no_events_;
    estimate.ci_method = "chance-of-any";
  } else if (estimate.se) {
    const double high = estimate.mean + t_ * *estimate.se;
    estimate.ci95 = {.low = std::max(estimate.mean - t_ * *estimate.se, 0.0),
                     .high = scale == Scale::kFraction ? std::min(high, 1.0) : high};
  }
  return estimate;
}

Estimate Estimator::of_metric(const Distribution& distribution, Scale scale) const {
  const std::vector<BinSummary> bins = distribution.bins();
  const auto n = static_cast<double>(n_);
  const double least = bins.front().least;
  const double most = bins.back().most;
  double sum = 0;
  for (const BinSummary& bin : bins) sum += static_cast<double>(bin.count) * bin.mean;
  const double mean = std::clamp(sum / n, least, most);
  double scatter = 0;
  for (const BinSummary& bin : bins) {
    scatter += bin.scatter + static_cast<double>(bin.count) * (bin.mean - mean) * (bin.mean - mean);
  }

  Estimate estimate{of_mean(mean, scatter, scale), least, most};
  estimate.reliable = estimate.ci_method != "t" || t_interval_holds(bins, n, mean, scatter);
  for (std::size_t i = 0; i < ranks_.size(); ++i) {
    const std::uint64_t rank = (kQuantilePercents[i] * n_ + 99) / 100;
    Quantile quantile{.level = level_of(kQuantilePercents[i]),
                      .value = bin_at_rank(bins, rank).mean,
                      .rank = rank};
    if (ranks_[i].low >= 1) quantile.low = bin_at_rank(bins, ranks_[i].low).least;
    if (ranks_[i].high <= n_) quantile.high = bin_at_rank(bins, ranks_[i].high).most;
    estimate.quantiles.push_back(quantile);
  }
  return estimate;
}

MeanEstimate Estimator::of_curve_point(const CurveSums& sums, Scale scale) const {
  using boost::multiprecision::uint256_t;
  const double unit = scale == Scale::kFraction ? 1 / kCurveUnitsInOne : 1;
  const uint256_t squares = uint256_t(sums.square_overflows) << 128 | sums.squares;
  const uint256_t spread = squares * n_ - uint256_t(sums.samples) * sums.samples;
  const auto n = static_cast<double>(n_);
  return of_mean(static_cast<double>(sums.samples) / n * unit,
                 spread.convert_to<double>() / n * unit * unit, scale);
}

}  // namespace sortie
