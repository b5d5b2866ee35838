#include "host/apps/cli/terminal_summary.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "host/apps/cli/text.hpp"
#include "host/results/folder.hpp"

namespace sortie::cli {
namespace {

/// The text of each footnote, by its mark in the table.
using Notes = std::map<char, std::string_view>;
using Note = Notes::value_type;

constexpr Note kUnreliable{
    '!', "Not reliable: too few missions differ from the rest to trust its interval."};
constexpr Note kAlwaysZero{'*',
                           "Always zero: the interval is for the chance that a mission has any."};
constexpr Note kCensored{'>', "Censored: this many missions hit the cap, and would have had more."};
constexpr Note kSignificant{
    '#', "Differs from its baseline, in the same missions, at 5% after Holm's adjustment."};
constexpr Note kCensoredGap{
    '?', "Censored: missions hit the cap, so this does not show which case is higher."};
constexpr Note kLeastGap{
    '+', "Censored, but in the higher case alone: without the cap the gap would be larger still."};

std::string note(const Note& which, Notes& notes) { return {notes.insert(which).first->first}; }

std::string figure(const Json& value, int digits = 5) {
  if (value.is_null()) return "-";
  const auto number = value.get<double>();
  const double size = std::abs(number);
  if (size >= 999.5 && size < 1e12) return fmt::format("{:.0f}", number);
  return fmt::format("{:.{}g}", number, size < 1e-3 ? 3 : digits);
}

/// `digits`, or more where the ends of an interval would otherwise look alike.
int digits_for(const Json& ends, int digits) {
  if (ends.is_null() || ends[0] == ends[1]) return digits;
  const auto [low, high] = ends.get<std::pair<double, double>>();
  const double needed = 2 + std::log10(std::max(-low, high) / (high - low));
  return std::clamp(static_cast<int>(needed), digits, 9);
}

std::string interval(const Json& ends, int digits) {
  if (ends.is_null()) return "-";
  digits = digits_for(ends, digits);
  return fmt::format("{} to {}", figure(ends[0], digits), figure(ends[1], digits));
}

std::string quantile(const Json& figures, const char* level) {
  if (figures.at("quantiles").is_null()) return "-";
  const Json& found = figures.at("quantiles").at(level);
  return (found.contains("censored") ? "> " : "") + figure(found.at("value"), 4);
}

std::string marks_of(const Json& figures, const Json& each, Notes& notes) {
  std::string marks;
  if (figures.at("n") > 0 && figures.at("reliable") == false) marks += note(kUnreliable, notes);
  if (figures.at("ci_method") == "chance-of-any") marks += note(kAlwaysZero, notes);
  if (const auto censored = figures.value<std::uint64_t>("censored", 0); censored > 0)
    marks += note(kCensored, notes) + std::to_string(censored);
  if (figures.at("n") != each.at("missions"))
    marks += fmt::format(" n = {}", figures.at("n").dump());
  return marks;
}

std::string missions_of(const Json& each) {
  return count_of(each.at("missions").get<std::uint64_t>(), "mission");
}

std::string table_of_one_case(const Json& summary, Notes& notes) {
  const Json& each = summary.at("cases").front();
  std::vector<Row> rows{{"metric", "mean", "95% interval", "sd", "median", "95th", ""}};
  for (const auto& [name, figures] : each.at("metrics").items()) {
    rows.push_back({name, figure(figures.at("mean")), interval(figures.at("ci95"), 5),
                    figure(figures.at("sd"), 3), quantile(figures, "0.5"),
                    quantile(figures, "0.95"), marks_of(figures, each, notes)});
  }
  return fmt::format("{}: {}{}, seed {}\n\n{}", each.at("name").get<std::string>(),
                     missions_of(each),
                     each.at("stop_reason") == "precision" ? " (precise enough)" : "",
                     summary.at("study").at("seed").dump(), aligned(rows, "<>>>>><"));
}

std::string table_of_one_metric(const Json& summary, const std::string& metric, Notes& notes) {
  std::vector<Row> rows{
      {"case", metric, "missions", "mean", "95% interval", "", "difference", "95% interval", ""}};
  for (const Json& each : summary.at("cases")) {
    const Json& figures = each.at("metrics").at(metric);
    rows.push_back({std::to_string(rows.size() - 1), each.at("name").get<std::string>(),
                    fmt::format("{}", fmt::group_digits(each.at("missions").get<std::uint64_t>())),
                    figure(figures.at("mean"), digits_for(figures.at("ci95"), 4)),
                    interval(figures.at("ci95"), 4), marks_of(figures, each, notes)});
  }
  if (summary.at("comparisons").empty()) rows.front().resize(6);
  for (const Json& pair : summary.at("comparisons")) {
    if (pair.at("metric") != metric) continue;
    const bool tested = !pair.at("p_value").is_null();
    std::string mark;
    if (pair.at("significant") == true) mark = note(kSignificant, notes);
    if (tested && pair.at("reliable") == false) mark = note(kUnreliable, notes);
    if (pair.at("censored") == true)
      mark = note(pair.at("direction_holds") == true ? kLeastGap : kCensoredGap, notes);
    Row& row = rows.at(pair.at("case").get<std::size_t>() + 1);
    row.insert(row.end(), {figure(pair.at("difference"), digits_for(pair.at("ci95"), 3)),
                           tested ? interval(pair.at("ci95"), 3) : "", mark});
  }
  return aligned(rows, "><>>><>><");
}

std::string table_of_verdicts(const Json& cases) {
  std::vector<Row> rows{{"case", "requirement", "bound", "verdict"}};
  for (std::size_t index = 0; index < cases.size(); ++index) {
    for (const Json& judged : cases[index].at("requirements")) {
      const bool at_most = judged.contains("at_most");
      rows.push_back(
          {std::to_string(index),
           fmt::format("{} at {} {}, with {:g}% confidence", judged.at("metric").get<std::string>(),
                       at_most ? "most" : "least",
                       figure(judged.at(at_most ? "at_most" : "at_least")),
                       100 * judged.at("confidence").get<double>()),
           figure(judged.at("bound"), 4), judged.at("verdict").get<std::string>()});
      if (judged.contains("reason"))
        rows.back().back() += ": " + judged.at("reason").get<std::string>();
    }
  }
  return rows.size() == 1 ? "" : "\n" + aligned(rows, "><><");
}

}  // namespace

std::string terminal_summary(const Summary& summary) {
  const Json& json = summary.json;
  const auto question = json.at("study").at("question").get<std::string>();
  std::string text = question.empty() ? "" : question + "\n\n";
  Notes notes;
  if (summary.cases() == 1) {
    text += table_of_one_case(json, notes);
  } else {
    std::vector<std::string> zeros;
    for (const std::string& metric : summary.headline) {
      const auto is_zero = [&](const Json& each) {
        return each.at("metrics").at(metric).at("ci_method") == "chance-of-any";
      };
      if (std::ranges::all_of(json.at("cases"), is_zero)) {
        zeros.push_back(metric);
      } else {
        text += table_of_one_metric(json, metric, notes) + "\n";
      }
    }
    if (!zeros.empty())
      text += fmt::format("Zero in every mission of these cases: {}.\n\n", fmt::join(zeros, ", "));
    text.pop_back();
  }
  text += table_of_verdicts(json.at("cases"));
  if (!notes.empty()) text += '\n';
  for (const auto& [mark, note] : notes) text += fmt::format("{} {}\n", mark, note);
  if (summary.cases() > Summary::kCases)
    text += fmt::format("\nThese are the first {} of {}.\n", Summary::kCases,
                        count_of(summary.cases(), "case"));
  return text;
}

std::string whereabouts(const std::filesystem::path& folder) {
  return fmt::format("Results are in {}; start with {}\n", folder.string(),
                     (folder / kReportHtml).string());
}

}  // namespace sortie::cli
