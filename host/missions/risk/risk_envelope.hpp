#pragma once

// The least Bayes risk of deciding about one cell, at a fixed accuracy and cost of a look.

#include <cstdint>
#include <memory>
#include <string>

#include "host/missions/risk/fixed_plans.hpp"

namespace sortie {

/// A way to decide, with its Bayes risk as a line over the prior: equation (16).
struct RiskLine {
  std::string plan;
  double if_absent = 0;   // Equation (12).
  double if_present = 0;  // Equation (13).

  [[nodiscard]] double at(double prior) const {
    return (1 - prior) * if_absent + prior * if_present;
  }
};

/// Of one of the paper's plans.
RiskLine line_of_plan(const FixedPlans& plans, double cost, int looks, int needed);

class RiskEnvelope {
 public:
  virtual ~RiskEnvelope() = default;

  /// π_L: another look pays while π_L < p < 1 - π_L.
  [[nodiscard]] virtual double lower_threshold() const = 0;

  /// The line that forms the envelope of least risk at `prior`.
  [[nodiscard]] RiskLine best_line(double prior) const;

 private:
  [[nodiscard]] virtual RiskLine best_line_with_looks(double prior) const = 0;
};

/// The paper's rule: look while some plan with a fixed number of looks beats deciding now.
std::unique_ptr<RiskEnvelope> fixed_sample_envelope(double accuracy, double cost, int lookahead);

/// The Bayes-optimal sequential test.
std::unique_ptr<RiskEnvelope> optimal_envelope(double accuracy, double cost);
inline constexpr double kLeastOptimalAccuracy = 0.5001;  // Below it, the sums cancel too badly.

/// The least whole k with `from` + k·`evidence` ≥ `to`. Sums equal but for rounding count as equal.
std::int64_t looks_to_reach(double from, double to, double evidence);

}  // namespace sortie
