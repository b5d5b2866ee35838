#include "host/report/answer/exhibits.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>
#include <set>

#include "host/base/rounding.hpp"
#include "host/report/answer/text.hpp"

namespace sortie {
namespace {

constexpr std::size_t kMostRows = 24;
constexpr std::size_t kMostSeries = 8;

class AnswerTable {
 public:
  void add_column(const std::string& title, char alignment) {
    heading_.push_back(title);
    alignments_ += alignment;
  }
  Row& add_row() { return rows_.emplace_back(); }
  void note(const std::string& text) {
    if (!std::ranges::contains(notes_, text)) notes_.push_back(text);
  }

  std::string cell(const Reading& reading, const ShownUnit& unit) {
    if (reading.is_lower_bound)
      note("\"At least\": some missions ran out of their budget first, and would have had more.");
    if (reading.is_doubtful)
      note(
          "? A few missions carry this figure, so its interval may be too narrow. Ten times the "
          "missions would tell.");
    return unit.text(reading) + (reading.is_doubtful ? " ?" : "");
  }

  [[nodiscard]] Json json() const {
    return {{"heading", heading_}, {"alignments", alignments_}, {"rows", rows_}, {"notes", notes_}};
  }

 private:
  Row heading_;
  std::string alignments_;
  std::vector<Row> rows_;
  std::vector<std::string> notes_;
};

/// The first cases, or the best ones if they are ranked.
std::vector<std::size_t> cases_to_show(const Findings& findings) {
  std::vector order(std::from_range, std::views::iota(0UZ, findings.cases.size()));
  std::ranges::stable_sort(order, {}, [&](std::size_t index) {
    const Json rank = findings.cases[index].answers.value("rank", Json());
    return rank.is_null() ? SIZE_MAX : rank.get<std::size_t>();
  });
  order.resize(std::min(order.size(), kMostRows));
  return order;
}

void note_if_undecided(const Digest& each, const std::string& label, AnswerTable& table) {
  if (each.verdict != Verdict::kUndecided || each.missions == 0) return;
  const Json& more = each.answers.at("missions_to_settle");
  table.note(fmt::format(
      "Undecided{}{}: {}.{}", label.empty() ? "" : " for ", label,
      each.answers.at("reason").get<std::string>(),
      more.is_null() ? "" : fmt::format(" About {} should settle it.", counted(more, "mission"))));
}

void note_if_loose(const Digest& each, AnswerTable& table) {
  const Json solution = each.answers.value("solution", Json());
  if (!solution.is_null() && solution.at("status") == "found" &&
      solution.at("within_tolerance") == false)
    table.note(
        "A solution is safe, but may be further from the true limit than solve.tolerance. More "
        "missions would narrow it.");
}

void add_metrics(const Wording& words, const Study& study, const Json& each, AnswerTable& table) {
  for (const char* title : {"metric", "mean (95% interval)", "median", "95th percentile"})
    table.add_column(title, std::string_view(title) == "metric" ? '<' : '>');
  for (const MetricInfo& metric : study.kind().metrics) {
    const Json& figures = each.at("metrics").at(metric.name);
    Reading mean = Reading::of(figures);
    if (std::isnan(mean.value)) continue;
    // Where a budget ended every mission, the effort that they spent is no mere lower bound.
    const bool is_budgeted = mean.censored_share == 1 && !metric.awaits_event();
    mean.is_lower_bound = mean.is_lower_bound && !is_budgeted;
    const ShownUnit unit = words.unit_of(metric, std::abs(mean.value));
    Row& row = table.add_row() = {metric.name, table.cell(mean, unit)};
    for (const double level : {0.5, 0.95}) {
      if (mean.is_constant || metric.scale == Scale::kYesNo) break;
      const Reading quantile = Reading::of(figures, level);
      row.push_back(table.cell({.value = to_digits(quantile.value / unit.size, 3) * unit.size,
                                .is_lower_bound = quantile.is_lower_bound && !is_budgeted},
                               unit));
    }
  }
}

Reading reading_of_index(const Json& index) {
  if (index.at("value").is_null()) return {};
  const auto share = [](const Json& value) { return std::clamp(value.get<double>(), 0.0, 1.0); };
  return {.value = share(index.at("value")),
          .low = share(index.at("ci95")[0]),
          .high = share(index.at("ci95")[1])};
}

std::vector<Json> inputs_by_effect(const Digest& each) {
  auto inputs = each.answers.at("sensitivity").get<std::vector<Json>>();
  std::ranges::stable_sort(inputs, std::greater(),
                           [](const Json& input) { return input.at("total").at("value"); });
  return inputs;
}

void add_inputs(const Digest& each, AnswerTable& table) {
  const ShownUnit percent{.name = "%", .size = 0.01};
  table.add_column("uncertain input", '<');
  table.add_column("share of the variation, alone", '>');
  table.add_column("with the others", '>');
  const auto text = [&](const Json& index) {
    const Reading reading = reading_of_index(index);
    return reading.high < 0.001 ? "under 0.1%" : percent.text(reading);
  };
  for (const Json& input : inputs_by_effect(each))
    table.add_row() = {input.at("key"), text(input.at("first_order")), text(input.at("total"))};
}

std::string solution_cell(const Json& solution, const ShownUnit& unit) {
  if (solution.is_null()) return "unfinished";
  if (solution.at("value").is_null()) return solution.at("status");
  return unit.text(solution.at("value"), solution.at("safe_side") == "above" ? 1 : -1);
}

std::string rank_cell(const Json& answers) {
  const Json& rank = answers.at("rank");
  return (rank.is_null() ? "-" : rank.dump()) +
         (rank != 1 && answers.at("may_be_best") == true ? ", may be best" : "");
}

void add_cases(const Findings& findings, const Wording& words, AnswerTable& table) {
  const Study& study = findings.study;
  const auto& [inputs, sampling, sensitivity, solve, ranking, resolved] = study.questions();
  const bool has_verdicts = !study.requirements().empty() && !solve;
  const bool has_costs = ranking && ranking->is_by_cost;
  table.add_column("case", '>');
  table.add_column("name", '<');
  if (ranking) table.add_column("rank", '<');
  if (has_costs) table.add_column("cost", '>');
  if (solve) table.add_column(words.phrase(solve->key->name), '>');
  for (const std::size_t place : findings.shown)
    table.add_column(words.phrase(findings.statistics[place]), '>');
  if (has_verdicts) table.add_column("verdict", '<');
  if (study.stop()) table.add_column("missions", '>');

  for (const std::size_t index : cases_to_show(findings)) {
    const Digest& each = findings.cases[index];
    Row& row = table.add_row() = {std::to_string(index), words.label(index)};
    if (ranking) row.push_back(rank_cell(each.answers));
    if (has_costs) row.push_back(ShownUnit().text(study.design().cost_of(index).value()));
    if (solve)
      row.push_back(solution_cell(each.answers.at("solution"), words.unit_of(solve->key->name)));
    for (const std::size_t place : findings.shown)
      row.push_back(table.cell(each.readings[place], words.unit_at(place)));
    if (has_verdicts) row.emplace_back(kVerdictNames.at(std::to_underlying(each.verdict)));
    if (study.stop()) row.push_back(fmt::format("{}", fmt::group_digits(each.missions)));
    note_if_undecided(each, words.label(index), table);
    note_if_loose(each, table);
  }
  if (findings.cases.size() > kMostRows)
    table.note(fmt::format("These are the {} {} of {}. All are in summary.csv.",
                           ranking ? "best" : "first", kMostRows,
                           counted(findings.cases.size(), "case")));
}

void add_point(Json& series, const Json& x, const Reading& reading, double size) {
  const auto scaled = [&](double value) {
    return std::isnan(value) ? Json() : Json(to_digits(value / size, 7));
  };
  series["x"].push_back(x);
  series["y"].push_back(scaled(reading.value));
  series["low"].push_back(scaled(reading.low));
  series["high"].push_back(scaled(reading.high));
}

Json sensitivity_chart(const Findings& findings, const Wording& words, std::size_t index) {
  Json chart{
      {"form", "bars"},
      {"title", fmt::format("What moves the {}",
                            words.phrase(findings.study.questions().sensitivity_metric->name))},
      {"y_title", "share of the variation (%)"}};
  for (const auto& [field, name] :
       {std::pair("first_order", "alone"), std::pair("total", "with the others")}) {
    Json& series = chart["series"].emplace_back(Json{{"name", name}});
    for (const Json& input :
         inputs_by_effect(findings.cases[index]) | std::views::take(kMostRows / 2))
      add_point(series, words.phrase(input.at("key").get<std::string>()),
                reading_of_index(input.at(field)), 0.01);
  }
  return chart;
}

void add_trials(const Findings& findings, const Wording& words, double size, Json& chart) {
  const std::string& key = findings.study.questions().solve.value().key->name;
  const ShownUnit unit = words.unit_of(key);
  chart.update({{"form", "trials"}, {"x_title", unit.title(words.phrase(key))}});
  for (const std::size_t index : cases_to_show(findings) | std::views::take(kMostSeries)) {
    const Json& solution = findings.cases[index].answers.at("solution");
    if (solution.is_null()) continue;
    Json& series = chart["series"].emplace_back(Json{{"name", words.label(index)}});
    if (!solution.at("value").is_null())
      series["solution"] = solution["value"].get<double>() / unit.size;
    auto trials = solution.at("trials").get<std::vector<Json>>();
    std::ranges::stable_sort(trials, {}, [](const Json& trial) { return trial.at("value"); });
    for (const Json& trial : trials) {
      if (const Json& estimate = trial.at("estimates").front(); !estimate.is_null())
        add_point(series, trial.at("value").get<double>() / unit.size, {.value = estimate}, size);
    }
  }
}

}  // namespace

Json answer_table(const Findings& findings, const Wording& words, const Json& only_case) {
  AnswerTable table;
  const Digest& first = findings.cases.front();
  if (findings.cases.size() > 1) {
    add_cases(findings, words, table);
    return table.json();
  }
  first.answers.contains("sensitivity") ? add_inputs(first, table)
                                        : add_metrics(words, findings.study, only_case, table);
  note_if_undecided(first, "", table);
  note_if_loose(first, table);
  return table.json();
}

Json answer_chart(const Findings& findings, const Wording& words) {
  const Study& study = findings.study;
  const std::vector<std::size_t> shown = cases_to_show(findings);
  const bool is_solved = study.questions().solve.has_value();
  if (findings.cases[shown.front()].answers.contains("sensitivity"))
    return sensitivity_chart(findings, words, shown.front());
  if (shown.size() == 1 && !is_solved) return nullptr;

  const std::size_t place =
      is_solved ? findings.place_of(study.requirements().front()) : findings.shown.front();
  const Statistic& statistic = findings.statistics[place];
  const ShownUnit& unit = words.unit_at(place);
  Json chart{{"title", capitalized(words.phrase(statistic))},
             {"y_title", unit.title(words.phrase(statistic))},
             {"series", Json::array()}};
  for (const Requirement& requirement : study.requirements()) {
    if (static_cast<const Statistic&>(requirement) == statistic)
      chart["limit"] = requirement.limit / unit.size;
  }
  if (is_solved) {
    add_trials(findings, words, unit.size, chart);
  } else if (const std::vector<std::size_t> numeric = findings.numeric_factors();
             !numeric.empty()) {
    constexpr std::size_t kMostPoints = 1000;
    const std::size_t factor = numeric.front();
    const std::string& key = study.design().factors()[factor].key;
    const ShownUnit along = words.unit_of(key);
    chart.update({{"form", "lines"}, {"x_title", along.title(words.phrase(key))}});
    for (const auto& run : findings.runs_along(factor) | std::views::take(kMostSeries)) {
      Json& series = chart["series"].emplace_back(Json{
          {"name", words.label(run.front(), [&](std::size_t each) { return each != factor; })}});
      for (const std::size_t index : run | std::views::stride(run.size() / kMostPoints + 1))
        add_point(series, findings.level_of(index, factor) / along.size,
                  findings.cases[index].readings[place], unit.size);
    }
  } else {
    chart["form"] = "ranges";
    Json& series = chart["series"].emplace_back(Json{{"name", ""}});
    for (const std::size_t index : shown)
      add_point(series, words.label(index), findings.cases[index].readings[place], unit.size);
  }
  return chart;
}

}  // namespace sortie
