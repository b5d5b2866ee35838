#include "host/results/case_summary.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>

#include "host/brief.hpp"

namespace sortie {
namespace {

Json or_null(const std::optional<double>& number) { return number ? Json(*number) : Json(); }

/// How many missions have 0 for a metric, if the kind has one of that name.
std::uint64_t zeros_of(const std::string& name, const MissionKind& kind, const Tally& tally) {
  const auto metric = std::ranges::find(kind.metrics, name, &MetricInfo::name);
  if (metric == kind.metrics.end()) return 0;
  const auto& bins = tally.metrics[metric->column].sums();
  return bins.contains(0) ? bins.at(0).count : 0;
}

std::uint64_t censored_in(const MetricInfo& metric, const MissionKind& kind, const Tally& tally) {
  if (metric.censoring == Censoring::kNone) return 0;
  return zeros_of(metric.condition.empty() ? "completed" : metric.condition, kind, tally);
}

/// Capped missions hold the top ranks, where all that is known is that the value is over the cap.
Json describe(const Quantile& quantile, const Estimate& estimate, std::uint64_t capped) {
  const bool over_cap = quantile.rank > estimate.n - capped;
  const bool unbounded = capped > 0 && quantile.high >= estimate.most;
  Json json{{"value", over_cap ? estimate.most : quantile.value},
            {"ci95", {or_null(quantile.low), unbounded ? Json() : or_null(quantile.high)}}};
  if (over_cap) json["censored"] = true;
  return json;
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

Json describe(const Estimate& estimate, const Distribution& values, const MetricInfo& metric,
              std::uint64_t censored) {
  Json json{{"n", estimate.n},
            {"mean", estimate.mean},
            {"sd", or_null(estimate.sd)},
            {"se", or_null(estimate.se)},
            {"min", estimate.least},
            {"max", estimate.most},
            {"ci95", estimate.ci95 ? Json{estimate.ci95->low, estimate.ci95->high} : Json()},
            {"ci_method", estimate.ci_method},
            {"reliable", estimate.reliable}};
  if (metric.scale == Scale::kSigned) json["rmse"] = estimate.root_mean_square;
  if (metric.censoring != Censoring::kNone) json["censored"] = censored;
  // Another budget may have ended some of them below this metric's own cap.
  const std::uint64_t capped =
      metric.censoring == Censoring::kCapped
          ? std::min(censored, values.sums().at(bin_of(estimate.most)).count)
          : 0;
  for (const Quantile& quantile : estimate.quantiles) {
    json["quantiles"][fmt::format("{}", quantile.level)] = describe(quantile, estimate, capped);
  }
  return json;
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

Json summarize_case(const Study& study, const Case& each, const Tally& tally,
                    std::string_view stop_reason, Estimator& estimator) {
  const MissionKind& kind = study.kind();
  std::vector<std::optional<Estimate>> estimates(tally.metrics.size());
  Json metrics;
  Json worst = Json::object();
  for (const MetricInfo& metric : study.kind().metrics) {
    const auto& estimate = estimates[metric.column] =
        estimator.of_metric(tally.metrics[metric.column], metric.scale);
    metrics[metric.name] = estimate ? describe(*estimate, tally.metrics[metric.column], metric,
                                               censored_in(metric, kind, tally))
                                    : describe_absent();
    if (metric.worse != Worse::kNeither)
      worst[metric.name] = worst_missions(metric, tally.extremes[metric.column]);
  }
  Json requirements = Json::array();
  for (const Requirement& requirement : study.requirements()) {
    requirements.push_back(requirement.judge(estimates[requirement.metric->column],
                                             censored_in(*requirement.metric, kind, tally)));
  }

  Json json{{"name", each.name},
            {"parameters", each.parameters},
            {"missions", tally.missions},
            {"stop_reason", stop_reason},
            {"censored", zeros_of("completed", kind, tally)}};
  json["worst"] = std::move(worst);
  json["metrics"] = std::move(metrics);
  json["requirements"] = std::move(requirements);
  return json;
}

void for_each_curve_point(const Study& study, std::size_t case_index, const Tally& tally,
                          Estimator& estimator, const VisitCurvePoint& visit) {
  if (tally.curves.empty()) return;
  const std::vector<MetricInfo>& curves = study.kind().curves;
  const Plan plan = study.plan_for(case_index);
  for (const MetricInfo& curve : curves) {
    const std::uint64_t missions = tally.missions - zeros_of(curve.condition, study.kind(), tally);
    for (std::size_t point = 0; missions > 0 && point < plan.curve_x.size(); ++point) {
      visit(curve,
            brief(static_cast<double>(plan.curve_x[point]) * plan.curve_units.at(curve.column), 13),
            estimator.of_curve_point(tally.curves.at(point * curves.size() + curve.column),
                                     missions, curve.scale));
    }
  }
}

}  // namespace sortie
