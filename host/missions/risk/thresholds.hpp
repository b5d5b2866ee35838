#pragma once

// Each stopping rule, for any sensor and any costs of error, as two thresholds on the log-odds.

#include <vector>

#include "host/missions/risk/fixed_plans.hpp"

namespace sortie {

/// Another look pays strictly between them. They cross where no look pays.
struct Thresholds {
  double lower, upper;
};

struct ErrorCosts {
  double miss = 1, false_alarm = 1;

  /// The log-odds at which both answers are as good.
  [[nodiscard]] double indifference() const;
};

/// The paper's rule, for each of `look_costs`, which must be ascending.
std::vector<Thresholds> risk_thresholds(Rates rates, ErrorCosts costs,
                                        const std::vector<double>& look_costs, int lookahead);

/// The Bayes-optimal sequential test, for each of `look_costs`, which must be ascending.
std::vector<Thresholds> optimal_thresholds(Rates rates, ErrorCosts costs,
                                           const std::vector<double>& look_costs);

/// The thresholds of Wald's test, which are on the evidence alone, without the prior.
Thresholds wald_thresholds(double miss_rate, double false_alarm_rate);
inline constexpr double kMostWaldRate = 0.49;

}  // namespace sortie
