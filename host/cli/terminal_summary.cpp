#include "host/cli/terminal_summary.hpp"

#include <fmt/format.h>

#include <cmath>
#include <map>

#include "host/cli/text.hpp"

namespace sortie::cli {
namespace {

/// The text of each footnote, by its mark in the table.
using Notes = std::map<char, std::string>;

std::string figure(const Json& value, int digits = 5) {
  if (value.is_null()) return "-";
  const auto number = value.get<double>();
  const double size = std::abs(number);
  if (size >= 999.5 && size < 1e12) return fmt::format("{:.0f}", number);
  return fmt::format("{:.{}g}", number, size < 1e-3 ? 3 : digits);
}

std::string quantile(const Json& figures, const char* level) {
  if (figures.at("quantiles").is_null()) return "-";
  const Json& found = figures.at("quantiles").at(level);
  return (found.contains("censored") ? "> " : "") + figure(found.at("value"), 4);
}

Row metric_row(const std::string& name, const Json& figures, const Json& missions, Notes& notes) {
  std::string marks;
  const auto note = [&](char mark, std::string text) {
    marks += mark;
    notes[mark] = std::move(text);
  };
  if (!figures.at("reliable").get<bool>())
    note('!', "Not reliable: too few missions carry this estimate to trust its interval.");
  if (figures.at("ci_method") == "chance-of-any")
    note('*', "Always zero: the interval is for the chance that a mission has any.");
  if (const auto censored = figures.value<std::uint64_t>("censored", 0); censored > 0) {
    note('>', fmt::format("Censored: {} hit the cap, and would have had more.",
                          count_of(censored, "mission")));
  }
  if (figures.at("n") != missions) marks += fmt::format(" n = {}", figures.at("n").dump());
  const Json& interval = figures.at("ci95");
  return {
      name,
      figure(figures.at("mean")),
      interval.is_null() ? "-" : fmt::format("{} to {}", figure(interval[0]), figure(interval[1])),
      figure(figures.at("sd"), 3),
      quantile(figures, "0.5"),
      quantile(figures, "0.95"),
      marks};
}

}  // namespace

std::string terminal_summary(const Json& summary) {
  const Json& study = summary.at("study");
  const auto question = study.at("question").get<std::string>();
  std::string text = question.empty() ? "" : question + "\n\n";
  for (const Json& each : summary.at("cases")) {
    text += fmt::format("{}: {}, seed {}\n\n", each.at("name").get<std::string>(),
                        count_of(each.at("missions").get<std::uint64_t>(), "mission"),
                        study.at("seed").dump());
    Notes notes;
    std::vector<Row> rows{{"metric", "mean", "95% interval", "sd", "median", "95th", ""}};
    for (const auto& [name, figures] : each.at("metrics").items())
      rows.push_back(metric_row(name, figures, each.at("missions"), notes));
    text += aligned(rows, "<>>>>><");
    if (!notes.empty()) text += '\n';
    for (const auto& [mark, note] : notes) text += fmt::format("{} {}\n", mark, note);
  }
  return text;
}

}  // namespace sortie::cli
