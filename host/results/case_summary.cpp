#include "host/results/case_summary.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <optional>

#include "host/base/rounding.hpp"
#include "host/stats/input_error.hpp"
#include "host/stats/sobol_indices.hpp"

namespace sortie {
namespace {

Json or_null(const std::optional<double>& number) { return number ? Json(*number) : Json(); }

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

Json describe(const Study& study, const MetricInfo& metric, const Evidence& evidence) {
  const std::optional<Estimate>& estimate = evidence.estimate();
  if (!estimate) return describe_absent();
  const Evidence::Sample& sample = evidence.sample();
  Json json = describe(*estimate, metric, sample.range, sample.censored.missions);
  for (const auto [asked, level] : study.asked_statistics()) {
    if (asked == &metric && level)
      json["quantiles"][fmt::format("{}", *level)] = describe(evidence.quantile(*level));
  }
  return json;
}

Json describe_spread(const Evidence& evidence) {
  if (!evidence.estimate()) return nullptr;
  const Evidence::Sample& sample = evidence.sample();
  const auto [low, middle, high] =
      spread_over_inputs(sample.sampled->means, sample.column, evidence.estimate().value());
  return {{"0.05", low}, {"0.5", middle}, {"0.95", high}};
}

Json describe_sensitivity(const Study& study, const SampledSums& sums) {
  const auto indices = sobol_indices(sums.halves);
  Json list = Json::array();
  for (std::size_t input = 0; const UncertainInput& each : study.questions().inputs) {
    const auto index = [&](SobolIndex SobolIndices::* which) -> Json {
      if (!indices) return {{"value", nullptr}, {"ci95", nullptr}};
      const auto [value, ci95] = indices->at(input).*which;
      return {{"value", value}, {"ci95", {ci95.low, ci95.high}}};
    };
    list.push_back({{"key", each.key().name},
                    {"first_order", index(&SobolIndices::first_order)},
                    {"total", index(&SobolIndices::total)}});
    ++input;
  }
  return list;
}

}  // namespace

Json summarize_case(const Study& study, const Case& each, const Sums& total,
                    std::string_view stop_reason, const Json& answers, Estimator& estimator) {
  const MissionKind& kind = study.kind();
  const Tally& tally = total.tally;
  const CaseEvidence all(study, each.scenario, total, estimator);
  Json metrics;
  Json spread;
  Json worst = Json::object();
  for (const MetricInfo& metric : kind.metrics) {
    const Evidence evidence = all.on(metric);
    metrics[metric.name] = describe(study, metric, evidence);
    if (total.sampled) spread[metric.name] = describe_spread(evidence);
    if (metric.worse != Worse::kNeither)
      worst[metric.name] = worst_missions(metric, tally.extremes[metric.column]);
  }
  Json requirements = Json::array();
  for (const Requirement& requirement : study.requirements())
    requirements.push_back(requirement.describe(all.on(*requirement.metric),
                                                all.tail_for(requirement), tally.missions));

  Json json{{"name", each.name},
            {"parameters", each.parameters},
            {"missions", tally.missions},
            {"stop_reason", stop_reason}};
  json.update(answers);
  json["censored"] = zeros_of("completed", kind, tally);
  if (kind.claim)
    json["calibration"] = calibration_of(*kind.claim, metrics, study.design().cases());
  json["worst"] = std::move(worst);
  json["metrics"] = std::move(metrics);
  json["requirements"] = std::move(requirements);
  if (!total.sampled) return json;
  json["points"] = total.sampled->means.size();
  json["spread"] = std::move(spread);
  if (study.questions().sensitivity_metric != nullptr)
    json["sensitivity"] = describe_sensitivity(study, *total.sampled);
  return json;
}

void for_each_curve_point(const Study& study, const Settings& scenario, const Tally& tally,
                          Estimator& estimator, const VisitCurvePoint& visit) {
  if (tally.curves.empty()) return;
  const std::vector<MetricInfo>& curves = study.kind().curves;
  const CurveAxes axes = study.kind().curve_axes(scenario, study.model_version());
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
