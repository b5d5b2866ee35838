#pragma once

// From exact sums to estimates with honest intervals. docs/statistics.md gives the methods.

#include <cstdint>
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
  std::uint64_t rank = 0;  // Of `value`, from 1.
};

struct Estimate : MeanEstimate {
  double least = 0, most = 0;
  bool reliable = false;
  std::vector<Quantile> quantiles{};
};

/// Estimates from a fixed number of missions, at least 1, whose critical values it works out once.
class Estimator {
 public:
  explicit Estimator(std::uint64_t n);

  [[nodiscard]] Estimate of_metric(const Distribution& distribution, Scale scale) const;
  [[nodiscard]] MeanEstimate of_curve_point(const CurveSums& sums, Scale scale) const;

 private:
  [[nodiscard]] MeanEstimate of_mean(double mean, double scatter, Scale scale) const;

  std::uint64_t n_;
  double t_;
  Interval no_events_;
  std::vector<Ranks> ranks_;
};

}  // namespace sortie
