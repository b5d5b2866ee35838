#include "host/results/summary.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>

#include "host/results/csv.hpp"

namespace sortie {
namespace {

Json or_null(const std::optional<double>& number) { return number ? Json(*number) : Json(); }

std::optional<double> number_at(const Json& value) {
  return value.is_null() ? std::nullopt : std::optional(value.get<double>());
}

std::uint64_t censored_missions(const MissionKind& kind, const Tally& tally) {
  const auto completed = std::ranges::find(kind.metrics, "completed", &MetricInfo::name);
  if (completed == kind.metrics.end()) return 0;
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

}  // namespace

Json summarize(const Study& study, const Tally& tally) {
  Estimator estimator;
  const std::uint64_t censored = censored_missions(study.kind(), tally);
  Json metrics;
  for (const MetricInfo& metric : study.kind().metrics) {
    const auto estimate = estimator.of_metric(tally.metrics[metric.column], metric.scale);
    metrics[metric.name] = estimate ? describe(*estimate, metric, censored) : describe_absent();
  }
  const Json only_case{{"name", study.name()},       {"parameters", Json::object()},
                       {"missions", tally.missions}, {"stop_reason", "missions"},
                       {"censored", censored},       {"metrics", metrics}};
  return {{"format", kFormat},
          {"model_version", kModelVersion},
          {"study", study.resolved()},
          {"cases", Json::array({only_case})}};
}

std::string summary_table(const Json& summary) {
  Csv csv;
  csv.row("case", "name", "metric", "n", "mean", "sd", "se", "low", "high", "reliable");
  for (std::size_t index = 0; const Json& each : summary.at("cases")) {
    for (const auto& [metric, figures] : each.at("metrics").items()) {
      const Json interval =
          figures.at("ci95").is_null() ? Json::array({nullptr, nullptr}) : figures.at("ci95");
      csv.row(index, each.at("name").get<std::string>(), metric,
              figures.at("n").get<std::uint64_t>(), number_at(figures.at("mean")),
              number_at(figures.at("sd")), number_at(figures.at("se")), number_at(interval[0]),
              number_at(interval[1]), figures.at("reliable").dump());
    }
    ++index;
  }
  return csv.take();
}

std::string curves_table(const MissionKind& kind, const Plan& plan, const Tally& tally) {
  Estimator estimator;
  Csv csv;
  csv.row("case", "metric", "x", "n", "mean", "low", "high");
  for (const MetricInfo& curve : kind.curves) {
    for (std::size_t point = 0; point < plan.curve_x.size(); ++point) {
      const MeanEstimate estimate = estimator.of_curve_point(
          tally.curves[point * kind.curves.size() + curve.column], tally.missions, curve.scale);
      csv.cells(0, curve.name, plan.curve_x[point], estimate.n, estimate.mean);
      if (estimate.ci95) {
        csv.row(estimate.ci95->low, estimate.ci95->high);
      } else {
        csv.row("", "");
      }
    }
  }
  return csv.take();
}

}  // namespace sortie
