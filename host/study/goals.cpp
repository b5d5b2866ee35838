#include "host/study/goals.hpp"

#include <algorithm>
#include <cmath>
#include <string>

#include "host/base/error.hpp"
#include "host/base/rounding.hpp"
#include "host/config/json_text.hpp"
#include "kernels/core/special.hpp"

namespace sortie {
namespace {

constexpr double kLargestFigure = 1e18;

/// An object that names a metric, and exactly one of two keys.
struct Goal {
  Statistic statistic;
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

  Goal goal{.statistic = statistic_of(*metric, settings["quantile"]),
            .has_first = has_first,
            .figure = settings.number(has_first ? first : second),
            .resolved = settings.nested()};
  goal.resolved.erase(has_first ? second : first);
  if (!goal.statistic.quantile) goal.resolved.erase("quantile");
  return goal;
}

std::string why_mean_is_undecided(const Evidence& evidence, const Bounded& bounds, double limit) {
  const Estimate& estimate = evidence.estimate().value();
  if (bounds.is_censored && estimate.mean <= limit) {
    return fmt::format(
        "{} of its missions were cut short, so the mean is only a lower bound; give them a larger "
        "budget or a longer route",
        evidence.sample().censored.missions);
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
                     evidence.sample().range.low, evidence.sample().range.high, between);
}

std::string why_quantile_is_undecided(const Evidence& evidence, const Bounded& bounds) {
  if (bounds.is_censored) {
    return fmt::format(
        "{} of its missions were cut short, so the quantile is only a lower bound; give them a "
        "larger budget or a longer route",
        evidence.sample().censored.missions);
  }
  if (std::isinf(bounds.high))
    return fmt::format("the quantile may lie anywhere above {:.6g}; fly more missions", bounds.low);
  return fmt::format("the quantile may lie anywhere from {:.6g} to {:.6g}; fly more missions",
                     bounds.low, bounds.high);
}

}  // namespace

Domain metric_names(const MissionKind& kind) {
  std::vector<std::string> names(kind.metrics.size());
  std::ranges::transform(kind.metrics, names.begin(), &MetricInfo::name);
  return one_of(names);
}

Key quantile_key() {
  return {"quantile", nullptr, or_null(number_from(1e-6, 0.999999), "the mean"), "",
          "The level of a quantile, such as 0.95 for the value that 95% of missions do not exceed"};
}

Statistic statistic_of(const MetricInfo& metric, const Json& quantile) {
  if (quantile.is_null()) return {.metric = &metric};
  if (metric.scale == Scale::kYesNo)
    throw InputError("quantile is given, but {} is only 0 or 1; leave it out, for its chance",
                     metric.name);
  return {.metric = &metric, .quantile = quantile.get<double>()};
}

std::vector<Key> stop_keys(const Domain& metrics) {
  return {
      {"metric", nullptr, metrics, "", "The metric whose mean or quantile must be precise"},
      quantile_key(),
      {"relative_half_width", nullptr, number_above(0, kLargestFigure), "",
       "Half of its 95% interval, as a share of its value"},
      {"absolute_half_width", nullptr, number_above(0, kLargestFigure), kMetricsUnit,
       "The greatest half-width of the 95% interval, in the metric's unit"},
      {"min_missions", 1000, whole_number(2, kMostMissions), "",
       "The rule is tested at this count, and at each doubling of it"},
      {"min_events", 0, whole_number(0, kMostMissions), "",
       "The fewest missions in which the metric must be other than zero"},
  };
}

std::vector<Key> requirement_keys(const Domain& metrics) {
  const Domain limit = number_from(-kLargestFigure, kLargestFigure);
  return {
      {"metric", nullptr, metrics, "", "The metric whose mean or quantile is limited"},
      quantile_key(),
      {"at_most", nullptr, limit, kMetricsUnit, "An upper limit"},
      {"at_least", nullptr, limit, kMetricsUnit, "A lower limit"},
      {"confidence", 0.95, number_above(0.5, 0.999999), "",
       "The confidence of the one-sided bounds that the verdict rests on"},
  };
}

std::optional<StopRule> read_stop_rule(const MissionKind& kind, const Json& stop) {
  if (stop.is_null()) return std::nullopt;
  const Goal goal = reading("stop", [&] {
    return read_goal(kind, stop, stop_keys, "relative_half_width", "absolute_half_width");
  });
  return StopRule{goal.statistic,
                  goal.has_first,
                  goal.figure,
                  goal.resolved.at("min_missions").get<std::uint64_t>(),
                  goal.resolved.at("min_events").get<std::uint64_t>(),
                  goal.resolved};
}

std::vector<Requirement> read_requirements(const MissionKind& kind, const Json& require) {
  std::vector<Requirement> requirements;
  for (const Json& json : require) {
    const Goal goal = reading(fmt::format("require[{}]", requirements.size()), [&] {
      return read_goal(kind, json, requirement_keys, "at_most", "at_least");
    });
    requirements.push_back({goal.statistic, goal.has_first, goal.figure,
                            goal.resolved.at("confidence").get<double>(), goal.resolved});
  }
  return requirements;
}

bool StopRule::passes(const Evidence& evidence) const {
  const std::optional<Estimate>& estimate = evidence.estimate();
  if (!estimate || estimate->events < min_events) return false;
  const Bounded bounds = evidence.bounds(quantile, kTail);
  return (bounds.high - bounds.low) / 2 <= half_width * (relative ? std::abs(bounds.value) : 1) &&
         (estimate->events > 0 || !relative);
}

Judgement Requirement::judge(const Evidence& evidence, double tail) const {
  if (!evidence.estimate()) return {.is_blocked = true};
  const Bounded bounds = evidence.bounds(quantile, tail);
  Judgement judgement{.value = bounds.value};
  const double sign = at_most ? 1 : -1;
  if (quantile) {
    judgement.margin = sign * (evidence.share_up_to(limit) - *quantile);
    judgement.margin_needed =
        t_multiplier(kMostMissions, tail) *
        std::sqrt(*quantile * (1 - *quantile) / evidence.effective_missions(limit, tail));
  } else {
    judgement.margin = sign * (limit - bounds.value);
    judgement.margin_needed =
        bounds.value <= limit ? bounds.high - bounds.value : bounds.value - bounds.low;
  }

  // Censored effort is understated, so its upper bound proves nothing.
  const bool below = !bounds.is_censored && (at_most ? bounds.high <= limit : bounds.high < limit);
  const bool above = at_most ? bounds.low > limit : bounds.low >= limit;
  if (below || above) {
    judgement.verdict = below == at_most ? Verdict::kMet : Verdict::kNotMet;
  } else if (bounds.is_censored && bounds.value <= limit) {
    judgement.is_blocked = true;
    if (!quantile) judgement.margin = kAbsent;
  }
  return judgement;
}

Json Requirement::describe(const Evidence& evidence, double tail, std::uint64_t missions) const {
  const Judgement judgement = judge(evidence, tail);
  Json json = resolved;
  json.update({{"bound", nullptr},
               {"method", nullptr},
               {"verdict", kVerdictNames.at(static_cast<std::size_t>(judgement.verdict))}});
  if (!evidence.estimate()) {
    json["reason"] = "no mission had this metric";
    return json;
  }
  const Bounded bounds = evidence.bounds(quantile, tail);
  if (const double bound = at_most ? bounds.high : bounds.low; std::isfinite(bound))
    json["bound"] = bound;
  json["method"] = bounds.method;
  if (judgement.verdict != Verdict::kUndecided) return json;

  json["reason"] = quantile ? why_quantile_is_undecided(evidence, bounds)
                            : why_mean_is_undecided(evidence, bounds, limit);
  // If the estimate is right, twice the count that would just do settles it four times in five.
  // With no spread to go by, a bound shrinks as 1/n, and not as its root.
  const double ratio = std::max(judgement.margin_needed / std::abs(judgement.margin), 1.0);
  const double needed = 2 * static_cast<double>(missions) *
                        (evidence.estimate()->sd == 0 ? ratio : math::square(ratio));
  if (!judgement.is_blocked && needed <= static_cast<double>(kMostMissions))
    json["missions_to_settle"] = std::llround(to_digits(needed, 2));
  return json;
}

}  // namespace sortie
