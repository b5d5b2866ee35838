#pragma once

// The three rules for when to stop looking at a cell, as every kind of mission offers them.

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "host/config/settings.hpp"
#include "host/missions/risk/risk_envelope.hpp"
#include "host/missions/risk/thresholds.hpp"

namespace sortie {

/// The keys that choose a rule. Their names start with `section`, such as "decision.".
struct StoppingKeys {
  explicit StoppingKeys(const std::string& section);

  Key rule, lookahead, miss_rate, false_alarm_rate;
};

class StoppingRule {
 public:
  StoppingRule(const Settings& scenario, const std::string& section);

  [[nodiscard]] bool is_papers() const { return kind_ == Kind::kRisk; }
  [[nodiscard]] bool is_optimal() const { return kind_ == Kind::kOptimal; }
  /// Wald's test weighs no costs, and its thresholds are on the evidence alone, without the prior.
  [[nodiscard]] bool is_walds() const { return kind_ == Kind::kWald; }

  /// For any sensor and costs of error. `look_costs` must be ascending.
  [[nodiscard]] std::vector<Thresholds> thresholds(Rates rates, ErrorCosts costs,
                                                   const std::vector<double>& look_costs) const;
  /// Its Bayes risk at every prior, which has a closed form where both errors cost 1 and are as
  /// likely. Wald's test has none.
  [[nodiscard]] std::unique_ptr<RiskEnvelope> envelope(double accuracy, double look_cost) const;

 private:
  enum class Kind : std::uint8_t { kRisk, kOptimal, kWald };

  Kind kind_ = Kind::kRisk;
  int lookahead_;
  double miss_rate_, false_alarm_rate_;
};

}  // namespace sortie
