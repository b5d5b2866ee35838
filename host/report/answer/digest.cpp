#include "host/report/answer/digest.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <ranges>

namespace sortie {
namespace {

double number_or_nan(const Json& value) { return value.is_null() ? NAN : value.get<double>(); }

}  // namespace

Reading Reading::of(const Json& figures, std::optional<double> quantile) {
  constexpr double kNarrow = 1e-3;  // An interval within this share of its mean decides nothing.
  if (figures.at("n") == 0) return {};
  const Json& own = quantile ? figures.at("quantiles").at(fmt::format("{}", *quantile)) : figures;
  Reading reading{.value = own.at(quantile ? "value" : "mean"),
                  .censored_share = figures.value("censored", 0.0) / figures.at("n").get<double>(),
                  .is_always_zero = figures.at("max") == 0 && figures.at("min") == 0,
                  .is_constant = figures.at("min") == figures.at("max")};
  if (const Json& ends = own.at("ci95"); !ends.is_null()) {
    reading.low = number_or_nan(ends[0]);
    reading.high = number_or_nan(ends[1]);
  }
  const double width = (reading.high - reading.low) / std::abs(reading.value);
  reading.is_lower_bound = quantile ? own.contains("censored") : reading.censored_share > width / 2;
  reading.is_doubtful = !quantile && figures.at("reliable") == false && width > kNarrow;
  return reading;
}

Digest::Digest(const Json& each, const std::vector<Statistic>& statistics)
    : missions(each.at("missions")), answers(Json::object()) {
  for (const auto [metric, quantile] : statistics)
    readings.push_back(Reading::of(each.at("metrics").at(metric->name), quantile));
  for (const char* field : {"solution", "rank", "may_be_best", "sensitivity", "spread"}) {
    if (each.contains(field)) answers[field] = each[field];
  }
  if (const Json calibration = each.value("calibration", Json());
      !calibration.is_null() && calibration.at("verdict") != "agree")
    answers["calibration"] = calibration;
  for (std::size_t index = 0; const Json& judged : each.at("requirements")) {
    const auto own = static_cast<Verdict>(
        std::ranges::find(kVerdictNames, judged.at("verdict").get<std::string>()) -
        kVerdictNames.begin());
    if (own > verdict) {
      verdict = own;
      answers["requirement"] = index;
      answers["reason"] = judged.value("reason", Json());
      answers["missions_to_settle"] = judged.value("missions_to_settle", Json());
    }
    ++index;
  }
}

Findings::Findings(const Study& study)
    : study(study), statistics(study.asked_statistics()), cases(study.design().cases()) {
  for (const std::string& name : study.headline_metrics()) {
    const MetricInfo* metric = study.kind().metric(name);
    if (!std::ranges::contains(statistics, metric, &Statistic::metric))
      statistics.push_back({.metric = metric});
  }
}

void Findings::choose_shown() {
  constexpr std::size_t kMostUnasked = 3;
  constexpr double kMostCensored = 0.05;  // Past this, a mean of effort mostly restates the budget.
  const std::size_t asked =
      study.has_own_headline() ? statistics.size() : study.asked_statistics().size();
  for (std::size_t place = 0; place < statistics.size(); ++place) {
    const auto readings =
        cases | std::views::transform(
                    [place](const Digest& each) -> const Reading& { return each.readings[place]; });
    const bool says_nothing =
        std::ranges::all_of(readings,
                            [&](const Reading& each) {
                              return std::isnan(each.value) ||
                                     (each.is_constant && each.value == readings.front().value);
                            }) ||
        std::ranges::any_of(
            readings, [](const Reading& each) { return each.censored_share > kMostCensored; });
    if (place < asked || (!says_nothing && shown.size() < kMostUnasked)) shown.push_back(place);
  }
  if (shown.empty()) shown.push_back(0);
}

std::size_t Findings::place_of(const Statistic& statistic) const {
  return std::ranges::find(statistics, statistic) - statistics.begin();
}

std::vector<std::size_t> Findings::numeric_factors() const {
  std::vector<std::size_t> numeric;
  for (std::size_t place = 0; const Factor& factor : study.design().factors()) {
    if (!factor.key.empty() && factor.levels.size() > 1 &&
        std::ranges::all_of(factor.levels,
                            [](const Level& level) { return level.values.front().is_number(); }))
      numeric.push_back(place);
    ++place;
  }
  return numeric;
}

double Findings::level_of(std::size_t index, std::size_t factor) const {
  return study.design().level_of(index, factor).values.front().get<double>();
}

std::vector<std::vector<std::size_t>> Findings::runs_along(std::size_t factor) const {
  const Design& design = study.design();
  std::map<std::vector<const Level*>, std::size_t> places;
  std::vector<std::vector<std::size_t>> runs;
  for (std::size_t index = 0; index < cases.size(); ++index) {
    std::vector<const Level*> others(design.factors().size());
    for (std::size_t other = 0; other < others.size(); ++other)
      others[other] = other == factor ? nullptr : &design.level_of(index, other);
    const auto [entry, is_new] = places.try_emplace(others, runs.size());
    if (is_new) runs.emplace_back();
    runs[entry->second].push_back(index);
  }
  if (!std::ranges::contains(numeric_factors(), factor)) return runs;
  for (std::vector<std::size_t>& run : runs)
    std::ranges::stable_sort(run, {}, [&](std::size_t index) { return level_of(index, factor); });
  return runs;
}

}  // namespace sortie
