#include "host/results/case_summary.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>

namespace sortie {
namespace {

Json or_null(const std::optional<double>& number) { return number ? Json(*number) : Json(); }

std::uint64_t censored_missions(const MissionKind& kind, const Tally& tally) {
  const auto completed = std::ranges::find(kind.metrics, "completed", &MetricInfo::name);
  if (completed == kind.metrics.end() || tally.missions == 0) return 0;
  const BinSummary lowest = tally.metrics[completed->column].bins().front();
  return lowest.least == 0 ? lowest.count : 0;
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

Json describe(const Estimate& estimate, const MetricInfo& metric, std::uint64_t censored) {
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
  for (const Quantile& quantile : estimate.quantiles) {
    json["quantiles"][fmt::format("{}", quantile.level)] =
        describe(quantile, estimate, metric.censoring == Censoring::kCapped ? censored : 0);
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
  const std::uint64_t censored = censored_missions(study.kind(), tally);
  std::vector<std::optional<Estimate>> estimates(tally.metrics.size());
  Json metrics;
  Json worst = Json::object();
  for (const MetricInfo& metric : study.kind().metrics) {
    const auto& estimate = estimates[metric.column] =
        estimator.of_metric(tally.metrics[metric.column], metric.scale);
    metrics[metric.name] = estimate ? describe(*estimate, metric, censored) : describe_absent();
    if (metric.worse != Worse::kNeither)
      worst[metric.name] = worst_missions(metric, tally.extremes[metric.column]);
  }
  Json requirements = Json::array();
  for (const Requirement& requirement : study.requirements()) {
    requirements.push_back(requirement.judge(estimates[requirement.metric->column], censored));
  }

  Json json{{"name", each.name},
            {"parameters", each.parameters},
            {"missions", tally.missions},
            {"stop_reason", stop_reason},
            {"censored", censored}};
  json["worst"] = std::move(worst);
  json["metrics"] = std::move(metrics);
  json["requirements"] = std::move(requirements);
  return json;
}

void for_each_curve_point(const Study& study, std::size_t case_index, const Tally& tally,
                          Estimator& estimator, const VisitCurvePoint& visit) {
  if (tally.curves.empty()) return;
  const std::vector<MetricInfo>& curves = study.kind().curves;
  const std::vector<std::int64_t> points = study.plan_for(case_index).curve_x;
  for (const MetricInfo& curve : curves) {
    for (std::size_t point = 0; point < points.size(); ++point) {
      visit(curve, points[point],
            estimator.of_curve_point(tally.curves.at(point * curves.size() + curve.column),
                                     tally.missions, curve.scale));
    }
  }
}

}  // namespace sortie
