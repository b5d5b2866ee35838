#include "host/missions/cell/rule.hpp"

#include "host/base/error.hpp"
#include "host/missions/risk/belief.hpp"

namespace sortie::cell {
namespace {

Json describe(const RiskLine& line) {
  return {{"plan", line.plan},
          {"risk_if_absent", line.if_absent},
          {"risk_if_present", line.if_present}};
}

/// The paper's Figure 2: every plan of up to two looks.
Json short_plans(const RiskEnvelope& rule, double accuracy, double cost) {
  constexpr int kLooks = 2;
  Json plans = Json::array();
  const auto add = [&](const RiskLine& line, int looks) {
    plans.emplace_back(describe(line))["looks"] = looks;
  };
  for (const double certainty : {0, 1}) add(rule.best_line(certainty), 0);
  const FixedPlans fixed(Rates::wrong_by(1 - accuracy), kLooks);
  for (int looks = 1; looks <= kLooks; ++looks) {
    for (int needed = 1; needed <= looks; ++needed)
      add(line_of_plan(fixed, cost, looks, needed), looks);
  }
  return plans;
}

}  // namespace

std::unique_ptr<RiskEnvelope> risk_envelope(const Settings& scenario) {
  const double accuracy = scenario.number("accuracy");
  const StoppingRule rule(scenario, "");
  if (rule.is_walds())
    throw InputError("rule is sprt, which weighs no costs; give risk or optimal");
  if (rule.is_optimal() && accuracy < kLeastOptimalAccuracy) {
    throw InputError("accuracy is {}; give at least {} for the optimal rule", accuracy,
                     kLeastOptimalAccuracy);
  }
  return rule.envelope(accuracy, scenario.number("cost"));
}

Test test_of(const Settings& scenario) {
  const StoppingRule rule(scenario, "");
  if (!rule.is_walds()) {
    const double lower = logit(risk_envelope(scenario)->lower_threshold());
    return {.looking = {.lower = lower, .upper = -lower}, .present_above = 0};
  }
  const double prior = logit(scenario.number("prior"));
  const auto [lower, upper] = rule.thresholds({}, {}, {0}).front();
  return {.looking = {.lower = prior + lower, .upper = prior + upper}, .present_above = prior};
}

Json describe_risk(const Settings& scenario) {
  const std::unique_ptr<RiskEnvelope> rule = risk_envelope(scenario);
  Json lines = Json::array();
  Json envelope = Json::array();
  for (int step = 0; step <= kEnvelopeSteps; ++step) {
    const double prior = static_cast<double>(step) / kEnvelopeSteps;
    const RiskLine line = rule->best_line(prior);
    envelope.push_back({prior, line.at(prior)});
    if (lines.empty() || lines.back().at("plan") != line.plan)
      lines.emplace_back(describe(line))["from"] = prior;
    lines.back()["to"] = prior;
  }
  return {
      {"accuracy", scenario["accuracy"]},
      {"cost", scenario["cost"]},
      {"rule", scenario["rule"]},
      {"lower", rule->lower_threshold()},
      {"upper", 1 - rule->lower_threshold()},
      {"risk_at_half", rule->best_line(0.5).at(0.5)},
      {"lines", lines},
      {"envelope", envelope},
      {"short_plans", short_plans(*rule, scenario.number("accuracy"), scenario.number("cost"))}};
}

}  // namespace sortie::cell
