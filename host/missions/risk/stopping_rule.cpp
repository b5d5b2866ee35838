#include "host/missions/risk/stopping_rule.hpp"

#include <array>
#include <cassert>

#include "host/base/cache.hpp"

namespace sortie {

StoppingKeys::StoppingKeys(const std::string& section)
    : rule{section + "rule", "risk", one_of({"risk", "optimal", "sprt"}), "",
           "When to stop looking: the paper's rule, the optimal sequential test, or Wald's test"},
      lookahead{section + "lookahead",
                32,
                whole_number(1, kLongestLookahead),
                "looks",
                "The most looks that the paper's rule plans for",
                with_value(rule.name, {"risk"})},
      miss_rate{section + "miss_rate",
                0.05,
                number_above(0, kMostWaldRate),
                "",
                "The chance of a miss that Wald's test aims at",
                with_value(rule.name, {"sprt"})},
      false_alarm_rate{section + "false_alarm_rate",
                       0.05,
                       number_above(0, kMostWaldRate),
                       "",
                       "The chance of a false alarm that Wald's test aims at",
                       with_value(rule.name, {"sprt"})} {}

StoppingRule::StoppingRule(const Settings& scenario, const std::string& section)
    : lookahead_(scenario.whole(section + "lookahead")),
      miss_rate_(scenario.number(section + "miss_rate")),
      false_alarm_rate_(scenario.number(section + "false_alarm_rate")) {
  if (scenario[section + "rule"] == "optimal") kind_ = Kind::kOptimal;
  if (scenario[section + "rule"] == "sprt") kind_ = Kind::kWald;
}

std::vector<Thresholds> StoppingRule::thresholds(Rates rates, ErrorCosts costs,
                                                 const std::vector<double>& look_costs) const {
  assert(!look_costs.empty() && look_costs.front() <= look_costs.back());
  if (is_papers()) return risk_thresholds(rates, costs, look_costs, lookahead_);
  if (is_walds()) return {look_costs.size(), wald_thresholds(miss_rate_, false_alarm_rate_)};
  constexpr std::size_t kRemembered = 1024;  // Each sensor takes one for every node of its table.
  static Cache<std::array<double, 6>, std::vector<Thresholds>> known(kRemembered);
  return *known.get({rates.miss, rates.false_alarm, costs.miss, costs.false_alarm,
                     look_costs.front(), look_costs.back()},
                    [&] { return optimal_thresholds(rates, costs, look_costs); });
}

std::unique_ptr<RiskEnvelope> StoppingRule::envelope(double accuracy, double look_cost) const {
  assert(!is_walds());
  return is_papers() ? fixed_sample_envelope(accuracy, look_cost, lookahead_)
                     : optimal_envelope(accuracy, look_cost);
}

}  // namespace sortie
