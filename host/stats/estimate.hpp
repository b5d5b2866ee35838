#pragma once

// From exact sums to estimates with honest intervals. docs/methods/statistics.md gives the methods.

#include <cstdint>
#include <map>
#include <optional>
#include <string_view>
#include <vector>

#include "host/stats/distribution.hpp"
#include "host/stats/intervals.hpp"

namespace sortie {

/// The values that a metric can take.
enum class Scale : std::uint8_t {
  kYesNo,     // 0 or 1.
  kFraction,  // From 0 to 1.
  kAmount,    // 0 or more.
  kSigned,    // An error of either sign, whose mean is a bias.
};

struct MeanEstimate {
  std::uint64_t n = 0;
  double mean = 0;
  std::optional<double> sd{}, se{};
  std::optional<Interval> ci95{};
  std::string_view ci_method{};
};

struct Quantile {
  double level = 0;
  double value = 0;
  std::optional<double> low{}, high{};
  bool censored = false;       // Then all that is known is that it is `value` or more.
  bool is_low_at_cap = false;  // Then it is surely above `low`, since those missions hit the cap.
};

/// How many missions were cut short. So many of the highest values are at a cap or past one, and so
/// many missions were cut short below theirs.
struct Censored {
  std::uint64_t at_cap = 0, below_cap = 0;
  std::uint64_t missions = at_cap + below_cap;
};

/// `interval` holds the ranks that enclose it. The bins must ascend.
Quantile quantile_of(const std::vector<BinSummary>& bins, double level, Ranks interval,
                     Censored censored);

struct Estimate : MeanEstimate {
  double least = 0, most = 0;
  double root_mean_square = 0;
  double skewness = 0;       // Worked out only for a t interval.
  std::uint64_t events = 0;  // Values other than zero.
  bool reliable = false;
  std::vector<Quantile> quantiles{};
};

/// Makes estimates, and works out the critical values for each n only once.
class Estimator {
 public:
  /// Nothing where no mission had the metric.
  std::optional<Estimate> of_metric(const Distribution& distribution, Scale scale,
                                    Censored censored = {});
  MeanEstimate of_curve_point(const CurveSums& sums, std::uint64_t n, Scale scale);

 private:
  struct CriticalValues {
    double t = 0;
    Interval no_events;
    std::vector<Ranks> ranks{};
  };

  const CriticalValues& critical_values(std::uint64_t n);
  MeanEstimate of_mean(std::uint64_t n, double mean, double scatter, Scale scale);

  std::map<std::uint64_t, CriticalValues> known_;
};

}  // namespace sortie
