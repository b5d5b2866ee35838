#include <fmt/format.h>

#include "host/cell/rule.hpp"
#include "host/cli/commands.hpp"
#include "host/cli/text.hpp"
#include "host/error.hpp"
#include "host/study/json_text.hpp"

namespace sortie::cli {
namespace {

constexpr int kEnvelopeSteps = 200;

/// The envelope at evenly spaced priors, and the lines that form it there.
Json describe(const StoppingRule& rule) {
  Json lines = Json::array();
  Json envelope = Json::array();
  for (int step = 0; step <= kEnvelopeSteps; ++step) {
    const double prior = static_cast<double>(step) / kEnvelopeSteps;
    const RiskLine line = rule.best_line(prior);
    envelope.push_back({prior, line.at(prior)});
    if (lines.empty() || lines.back().at("plan") != line.plan) {
      lines.push_back({{"plan", line.plan},
                       {"risk_if_absent", line.if_absent},
                       {"risk_if_present", line.if_present},
                       {"from", prior}});
    }
    lines.back()["to"] = prior;
  }
  return {{"lower", rule.lower_threshold()},
          {"upper", 1 - rule.lower_threshold()},
          {"risk_at_half", rule.best_line(0.5).at(0.5)},
          {"lines", lines},
          {"envelope", envelope}};
}

void print(const Json& figures) {
  const auto shown = [](const Json& value) { return fmt::format("{:.4g}", value.get<double>()); };
  const auto lower = figures.at("lower").get<double>();
  if (lower >= 0.5) {
    fmt::print("No look pays, at any belief p.\n");
  } else {
    fmt::print("Another look pays while {:.4g} < p < {}.\n", lower,
               lower < 1e-3 ? fmt::format("1 - {:.4g}", lower) : shown(figures.at("upper")));
  }
  fmt::print("From p = 0.5 the Bayes risk is {}.\n\n", shown(figures.at("risk_at_half")));
  fmt::print("The envelope of least risk, at steps of {} in p:\n\n", 1.0 / kEnvelopeSteps);
  std::vector<Row> rows{{"from p", "to p", "plan", "risk if absent", "risk if present"}};
  for (const Json& line : figures.at("lines")) {
    rows.push_back({shown(line.at("from")), shown(line.at("to")),
                    line.at("plan").get<std::string>(), shown(line.at("risk_if_absent")),
                    shown(line.at("risk_if_present"))});
  }
  fmt::print("{}", aligned(rows, "<<<>>"));
}

}  // namespace

void risk(const TypedValues& cell_keys, bool as_json) {
  Settings scenario(mission_kind("cell").keys);
  for (const auto& typed : cell_keys) {
    reading("--" + typed.first,
            [&] { scenario.set(typed.first, parse_typed_value(typed.second)); });
  }
  const Json figures = describe(*cell::stopping_rule(scenario));
  if (as_json) {
    fmt::print("{}\n", figures.dump());
  } else {
    print(figures);
  }
}

}  // namespace sortie::cli
