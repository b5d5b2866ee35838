#include "host/study/goals.hpp"

#include <algorithm>
#include <cmath>
#include <string>

#include "host/base/error.hpp"
#include "host/config/json_text.hpp"
#include "host/stats/bounds.hpp"

namespace sortie {
namespace {

constexpr double kLargestFigure = 1e18;

/// An object that names a metric, and exactly one of two keys.
struct Goal {
  const MetricInfo* metric = nullptr;
  bool has_first = false;
  double figure = 0;
  Json resolved;
};

Goal read_goal(const MissionKind& kind, const Json& json,
               std::vector<Key> (*keys_of)(const Domain&), const char* first, const char* second) {
  if (!json.is_object())
    throw InputError("it is {}; give an object with a metric", quoted_briefly(json));
  std::vector<Key> keys = keys_of(metric_names(kind));
  const Json name = json.value("metric", Json());
  const MetricInfo* metric = name.is_string() ? kind.metric(name.get<std::string>()) : nullptr;
  for (Key& key : keys) {
    if (key.unit == kMetricsUnit && metric != nullptr) key.unit = metric->unit;
  }
  Settings settings(keys);
  settings.set("", json);
  if (settings["metric"].is_null())
    throw InputError("metric is missing; give {}", keys.front().domain.description);
  const bool has_first = !settings[first].is_null();
  if (has_first != settings[second].is_null())
    throw InputError("give either {} or {}", first, second);

  Goal goal{.metric = metric,
            .has_first = has_first,
            .figure = settings.number(has_first ? first : second),
            .resolved = settings.nested()};
  goal.resolved.erase(has_first ? second : first);
  return goal;
}

std::string why_undecided(const Evidence& evidence, const MeanBounds& bounds, double limit) {
  const Estimate& estimate = evidence.estimate.value();
  if (evidence.censored > 0 && estimate.mean <= limit) {
    return fmt::format(
        "{} of its missions were cut short, so the mean is only a lower bound; raise their budget",
        evidence.censored);
  }
  if (std::isinf(estimate.mean <= limit ? bounds.high : bounds.low)) {
    return "too few missions carry the estimate, and nothing limits what a rare one could have; "
           "give the missions a budget, such as vehicle.max_distance, or fly many more";
  }
  std::string between =
      fmt::format("the mean may lie anywhere from {:.6g} to {:.6g}; fly more missions", bounds.low,
                  bounds.high);
  if (bounds.method != "distribution-free") return between;
  return fmt::format("{}, and a rare mission could have from {:.6g} to {:.6g}, so {}",
                     estimate.least == estimate.most ? "every mission had the same value"
                                                     : "too few missions carry the estimate",
                     evidence.range.low, evidence.range.high, between);
}

}  // namespace

Domain metric_names(const MissionKind& kind) {
  std::vector<std::string> names(kind.metrics.size());
  std::ranges::transform(kind.metrics, names.begin(), &MetricInfo::name);
  return one_of(names);
}

std::vector<Key> stop_keys(const Domain& metrics) {
  return {
      {"metric", nullptr, metrics, "", "The metric whose mean must be precise"},
      {"relative_half_width", nullptr, number_above(0, kLargestFigure), "",
       "Half of its 95% interval, as a share of the mean"},
      {"absolute_half_width", nullptr, number_above(0, kLargestFigure), kMetricsUnit,
       "Or half of that interval itself"},
      {"min_missions", 1000, whole_number(2, kMostMissions), "",
       "The rule is tested at this count, and at each doubling of it"},
      {"min_events", 0, whole_number(0, kMostMissions), "",
       "The fewest missions in which the metric must be other than zero"},
  };
}

std::vector<Key> requirement_keys(const Domain& metrics) {
  const Domain limit = number_from(-kLargestFigure, kLargestFigure);
  return {
      {"metric", nullptr, metrics, "", "The metric whose mean is limited"},
      {"at_most", nullptr, limit, kMetricsUnit, "An upper limit"},
      {"at_least", nullptr, limit, kMetricsUnit, "Or a lower one"},
      {"confidence", 0.95, number_above(0.5, 0.999999), "",
       "Of the one-sided bounds that the verdict rests on"},
  };
}

std::optional<StopRule> read_stop_rule(const MissionKind& kind, const Json& stop) {
  if (stop.is_null()) return std::nullopt;
  const Goal goal = reading("stop", [&] {
    return read_goal(kind, stop, stop_keys, "relative_half_width", "absolute_half_width");
  });
  return StopRule{.metric = goal.metric,
                  .relative = goal.has_first,
                  .half_width = goal.figure,
                  .min_missions = goal.resolved.at("min_missions").get<std::uint64_t>(),
                  .min_events = goal.resolved.at("min_events").get<std::uint64_t>(),
                  .resolved = goal.resolved};
}

std::vector<Requirement> read_requirements(const MissionKind& kind, const Json& require) {
  std::vector<Requirement> requirements;
  for (const Json& json : require) {
    const Goal goal = reading(fmt::format("require[{}]", requirements.size()), [&] {
      return read_goal(kind, json, requirement_keys, "at_most", "at_least");
    });
    requirements.push_back({.metric = goal.metric,
                            .at_most = goal.has_first,
                            .limit = goal.figure,
                            .confidence = goal.resolved.at("confidence").get<double>(),
                            .resolved = goal.resolved});
  }
  return requirements;
}

bool StopRule::passes(const Distribution& values, MetricRange range, Estimator& estimator) const {
  const std::optional<Estimate> estimate = estimator.of_metric(values, metric->scale);
  if (!estimate || estimate->events < min_events) return false;
  const MeanBounds bounds = bounds_on_mean(values, *estimate, range, kTail);
  return (bounds.high - bounds.low) / 2 <= half_width * (relative ? std::abs(estimate->mean) : 1) &&
         (estimate->events > 0 || !relative);
}

Json Requirement::judge(const Evidence& evidence) const {
  Json json = resolved;
  json.update({{"bound", nullptr}, {"method", nullptr}, {"verdict", "undecided"}});
  if (!evidence.estimate) {
    json["reason"] = "no mission had this metric";
    return json;
  }
  // Chance can decide between stopping at one count and at the next. Each is a chance of a false
  // verdict, so each gets half of the error.
  const double tail = (1 - confidence) / (evidence.may_stop_early ? 2 : 1);
  const MeanBounds bounds =
      bounds_on_mean(evidence.values, *evidence.estimate, evidence.range, tail);
  if (const double bound = at_most ? bounds.high : bounds.low; std::isfinite(bound))
    json["bound"] = bound;
  json["method"] = bounds.method;

  // Censored effort is understated, so its upper bound proves nothing.
  const bool below =
      evidence.censored == 0 && (at_most ? bounds.high <= limit : bounds.high < limit);
  const bool above = at_most ? bounds.low > limit : bounds.low >= limit;
  if (below || above) {
    json["verdict"] = below == at_most ? "met" : "not met";
  } else {
    json["reason"] = why_undecided(evidence, bounds, limit);
  }
  return json;
}

}  // namespace sortie
