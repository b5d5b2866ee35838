#include <fmt/format.h>

#include "host/apps/cli/commands.hpp"
#include "host/base/error.hpp"
#include "host/config/json_text.hpp"
#include "host/missions/cell/rule.hpp"
#include "host/report/answer/text.hpp"
#include "host/report/page.hpp"

namespace sortie::cli {
namespace {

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
  fmt::print("The envelope of least risk, at steps of {} in p:\n\n", 1.0 / cell::kEnvelopeSteps);
  std::vector<Row> rows{{"from p", "to p", "plan", "risk if absent", "risk if present"}};
  for (const Json& line : figures.at("lines")) {
    rows.push_back({shown(line.at("from")), shown(line.at("to")),
                    line.at("plan").get<std::string>(), shown(line.at("risk_if_absent")),
                    shown(line.at("risk_if_present"))});
  }
  fmt::print("{}", aligned(rows, "<<<>>"));
}

}  // namespace

void risk(const RiskArguments& arguments) {
  Settings scenario(mission_kind("cell").keys);
  for (const auto& typed : arguments.cell_keys) {
    reading("--" + typed.first,
            [&] { scenario.set(typed.first, parse_typed_value(typed.second)); });
  }
  const Json figures = cell::describe_risk(scenario);
  if (!arguments.out.empty()) {
    const std::filesystem::path page = page_path(arguments.out, "risk.html");
    write_page(page, "risk", figures);
    fmt::print(stderr, "The figure is in {}\n", page.string());
  }
  if (arguments.as_json) {
    fmt::print("{}\n", figures.dump());
  } else {
    print(figures);
  }
}

}  // namespace sortie::cli
