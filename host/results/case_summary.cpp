#include "host/results/case_summary.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <optional>

#include "host/base/rounding.hpp"

namespace sortie {
namespace {

Json or_null(const std::optional<double>& number) { return number ? Json(*number) : Json(); }

/// How many missions have 0 for a metric, if the kind has one of that name.
std::uint64_t zeros_of(const std::string& name, const MissionKind& kind, const Tally& tally) {
  const MetricInfo* metric = kind.metric(name);
  if (metric == nullptr || tally.missions == 0) return 0;
  return tally.metrics[metric->column].sums_of(0).count;
}

/// A censored mission has the top of a metric's range only if the cap on that very metric ended it.
Censored split_at_cap(std::uint64_t censored, const Distribution& values, double cap) {
  constexpr double kRounding = 1e-9;
  std::uint64_t at_cap = 0;
  if (censored > 0) {
    for (const BinSummary& bin : values.bins())
      at_cap += bin.most >= cap * (1 - kRounding) ? bin.count : 0;
  }
  at_cap = std::min(at_cap, censored);
  return {.at_cap = at_cap, .below_cap = censored - at_cap};
}

Json describe(const Quantile& quantile) {
  Json json{{"value", quantile.value}, {"ci95", {or_null(quantile.low), or_null(quantile.high)}}};
  if (quantile.censored) json["censored"] = true;
  return json;
}

Json describe(MetricRange range) {
  const auto end = [](double value) { return std::isinf(value) ? Json() : Json(value); };
  return Json::array({end(range.low), end(range.high)});
}

Json describe_absent() {
  return {{"n", 0},
          {"mean", nullptr},
          {"sd", nullptr},
          {"se", nullptr},
          {"min", nullptr},
          {"max", nullptr},
          {"ci95", nullptr},
          {"ci_method", nullptr},
          {"reliable", false},
          {"quantiles", nullptr}};
}

Json describe(const Estimate& estimate, const MetricInfo& metric, MetricRange range,
              std::uint64_t censored) {
  Json json{{"n", estimate.n},
            {"mean", estimate.mean},
            {"sd", or_null(estimate.sd)},
            {"se", or_null(estimate.se)},
            {"min", estimate.least},
            {"max", estimate.most},
            {"ci95", estimate.ci95 ? Json{estimate.ci95->low, estimate.ci95->high} : Json()},
            {"ci_method", estimate.ci_method},
            {"reliable", estimate.reliable || (estimate.ci95 && range.is_constant())},
            {"range", describe(range)}};
  if (metric.scale == Scale::kSigned) json["rmse"] = estimate.root_mean_square;
  if (metric.censoring != Censoring::kNone) json["censored"] = censored;
  for (const Quantile& quantile : estimate.quantiles)
    json["quantiles"][fmt::format("{}", quantile.level)] = describe(quantile);
  return json;
}

/// Where the vehicle's model is right, its errors are independent given its looks, each with the
/// chance that it states. Their total then varies no more than a Poisson count of the claimed mean.
Json calibration_of(const Claim& claim, const Json& metrics, std::size_t cases) {
  constexpr double kChanceOfFalseBlame = 0.01;  // In any of a study's cases.
  if (metrics.at(claim.actual).at("n") == 0) return nullptr;
  const auto total = [&](const std::string& name) {
    return metrics.at(name).at("mean").get<double>() * metrics.at(name).at("n").get<double>();
  };
  const double actual = std::round(total(claim.actual));
  const double claimed = total(claim.claimed);
  const double p_value = poisson_p_value(actual, claimed);
  const char* verdict = actual > claimed ? "overconfident" : "cautious";
  if (p_value * static_cast<double>(cases) >= kChanceOfFalseBlame) verdict = "agree";
  return {{"actual", claim.actual},
          {"claimed", claim.claimed},
          {"ratio", std::isfinite(actual / claimed) ? Json(actual / claimed) : Json()},
          {"p_value", p_value},
          {"verdict", verdict}};
}

/// The numbers of the missions at a metric's bad end, leaving out those that it finds no fault
/// with.
Json worst_missions(const MetricInfo& metric, const Extremes& extremes) {
  const bool lower = metric.worse == Worse::kLower;
  Podium podium = lower ? extremes.lowest : extremes.highest;
  if (metric.scale == Scale::kSigned) podium = podium + extremes.lowest;
  const double faultless = lower ? -1 : 0;
  Json missions = Json::array();
  for (const Ranked& place : podium.places) {
    if (place.score > faultless) missions.push_back(place.mission);
  }
  return missions;
}

}  // namespace

std::uint64_t censored_in(const MetricInfo& metric, const MissionKind& kind, const Tally& tally) {
  if (metric.censoring == Censoring::kNone) return 0;
  return zeros_of(metric.condition.empty() ? "completed" : metric.condition, kind, tally);
}

Json summarize_case(const Study& study, const Case& each, const Tally& tally,
                    std::string_view stop_reason, Estimator& estimator) {
  const MissionKind& kind = study.kind();
  const MetricRanges ranges = tally.missions == 0 ? MetricRanges(kind.metrics)
                                                  : kind.ranges_in(each.scenario, tally.extremes);
  std::vector<std::optional<Estimate>> estimates(tally.metrics.size());
  Json metrics;
  Json worst = Json::object();
  for (const MetricInfo& metric : kind.metrics) {
    const Distribution& values = tally.metrics[metric.column];
    const std::uint64_t censored = censored_in(metric, kind, tally);
    const auto& estimate = estimates[metric.column] = estimator.of_metric(
        values, metric.scale, split_at_cap(censored, values, ranges[metric].high));
    metrics[metric.name] =
        estimate ? describe(*estimate, metric, ranges[metric], censored) : describe_absent();
    if (metric.worse != Worse::kNeither)
      worst[metric.name] = worst_missions(metric, tally.extremes[metric.column]);
  }
  Json requirements = Json::array();
  for (const Requirement& requirement : study.requirements()) {
    const MetricInfo& metric = *requirement.metric;
    requirements.push_back(requirement.judge({.values = tally.metrics[metric.column],
                                              .estimate = estimates[metric.column],
                                              .range = ranges[metric],
                                              .censored = censored_in(metric, kind, tally),
                                              .may_stop_early = study.stop().has_value()}));
  }

  Json json{{"name", each.name},
            {"parameters", each.parameters},
            {"missions", tally.missions},
            {"stop_reason", stop_reason},
            {"censored", zeros_of("completed", kind, tally)}};
  if (kind.claim)
    json["calibration"] = calibration_of(*kind.claim, metrics, study.design().cases());
  json["worst"] = std::move(worst);
  json["metrics"] = std::move(metrics);
  json["requirements"] = std::move(requirements);
  return json;
}

void for_each_curve_point(const Study& study, std::size_t case_index, const Tally& tally,
                          Estimator& estimator, const VisitCurvePoint& visit) {
  if (tally.curves.empty()) return;
  const std::vector<MetricInfo>& curves = study.kind().curves;
  const CurveAxes axes =
      study.kind().curve_axes(study.case_at(case_index).scenario, study.model_version());
  const auto x_of = [&](const MetricInfo& curve, std::size_t point) {
    return to_digits(static_cast<double>(axes.points[point]) * axes.units.at(curve.column), 13);
  };
  const auto is_wanted = [&](const MetricInfo& curve, std::size_t point) {
    if (point < axes.first_spare) return true;
    const Extremes& distances = tally.extremes[study.kind().metric("distance")->column];
    return x_of(curve, point - 1) < distances.highest.places.front().score;
  };
  for (const MetricInfo& curve : curves) {
    const std::uint64_t missions = tally.missions - zeros_of(curve.condition, study.kind(), tally);
    for (std::size_t point = 0;
         missions > 0 && point < axes.points.size() && is_wanted(curve, point); ++point) {
      visit(curve, x_of(curve, point),
            estimator.of_curve_point(tally.curves.at(point * curves.size() + curve.column),
                                     missions, curve.scale));
    }
  }
}

}  // namespace sortie
