#include "host/stats/intervals.hpp"

#include <algorithm>
#include <boost/math/distributions/students_t.hpp>
#include <boost/math/special_functions/beta.hpp>
#include <boost/math/special_functions/gamma.hpp>
#include <cassert>
#include <cmath>
#include <numeric>
#include <ranges>

#include "host/base/rounding.hpp"

namespace sortie {
namespace {

/// Boost.Math leans on the C library, whose last bits differ between processors. Twelve digits do
/// not.
double portable(double value) { return to_digits(value, 12); }

double p_value_of(double chance) {
  constexpr double kNegligible = 1e-300;  // Below it, too few digits are left to round.
  return chance < kNegligible ? 0 : portable(chance);
}

/// The highest rank r for which P(Bin(n, level) < r) is at most the tail's share.
std::uint64_t lower_rank(double level, std::uint64_t n, double tail) {
  const auto ranks = std::views::iota(std::int64_t{1}, static_cast<std::int64_t>(n) + 1);
  return std::ranges::distance(
      ranks.begin(), std::ranges::partition_point(ranks, [&](std::int64_t rank) {
        return boost::math::ibetac(static_cast<double>(rank), static_cast<double>(n - rank + 1),
                                   level) <= tail;
      }));
}

}  // namespace

double t_multiplier(std::uint64_t n, double tail) {
  assert(n >= 2 && tail > 0 && tail < 1);
  return portable(quantile(boost::math::students_t(static_cast<double>(n - 1)), 1 - tail));
}

double t_p_value(double t, std::uint64_t n) {
  if (std::isinf(t)) return 0;
  return p_value_of(2 * cdf(boost::math::students_t(static_cast<double>(n - 1)), -std::abs(t)));
}

Interval clopper_pearson(std::uint64_t events, std::uint64_t n, double tail) {
  assert(events <= n);
  const auto yes = static_cast<double>(events);
  const auto no = static_cast<double>(n - events);
  return {.low = events == 0 ? 0 : portable(boost::math::ibeta_inv(yes, no + 1, tail)),
          .high = events == n ? 1 : portable(boost::math::ibetac_inv(yes + 1, no, tail))};
}

Interval unpaired_difference(double mean, Interval interval, double base_mean,
                             Interval base_interval) {
  const double difference = mean - base_mean;
  return {.low = difference - std::hypot(mean - interval.low, base_interval.high - base_mean),
          .high = difference + std::hypot(interval.high - mean, base_mean - base_interval.low)};
}

double poisson_p_value(double events, double mean) {
  if (mean == 0) return events == 0 ? 1 : 0;
  // Boost.Math's series gives up on very large means, where the normal law is as good.
  constexpr double kNormalFrom = 1e8;
  if (std::max(mean, events) > kNormalFrom)
    return p_value_of(std::erfc(std::abs(events - mean) / std::sqrt(2 * mean)));
  using Policy = boost::math::policies::policy<
      boost::math::policies::overflow_error<boost::math::policies::ignore_error>>;
  const double as_few = boost::math::gamma_q(events + 1, mean, Policy());
  const double as_many = events == 0 ? 1 : boost::math::gamma_p(events, mean, Policy());
  return p_value_of(2 * std::min({as_few, as_many, 0.5}));
}

Ranks quantile_ranks(double level, std::uint64_t n, double tail) {
  assert(level > 0 && level < 1);
  return {.low = lower_rank(level, n, tail), .high = n + 1 - lower_rank(1 - level, n, tail)};
}

std::vector<double> holm_adjusted(const std::vector<double>& p_values) {
  std::vector<std::size_t> order(p_values.size());
  std::ranges::iota(order, 0);
  std::ranges::sort(order, {}, [&](std::size_t index) { return p_values[index]; });
  std::vector<double> adjusted(p_values.size());
  double highest = 0;
  for (std::size_t rank = 0; rank < order.size(); ++rank) {
    highest = std::max(highest, static_cast<double>(order.size() - rank) * p_values[order[rank]]);
    adjusted[order[rank]] = std::min(highest, 1.0);
  }
  return adjusted;
}

}  // namespace sortie
