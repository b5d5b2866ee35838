#include "host/report/report_data.hpp"

#include <algorithm>
#include <array>

#include "host/base/error.hpp"
#include "host/base/rounding.hpp"
#include "host/report/commands.hpp"
#include "host/results/case_summary.hpp"
#include "host/stats/histogram.hpp"

namespace sortie {
namespace {

constexpr std::size_t kMostDetailedCases = 48;
constexpr std::size_t kUsualQuantiles = 4;  // Any that the study asks for come after them.

// Each row holds these fields of summary.json, without their names.
constexpr std::array kFigureFields{"mean", "n",  "ci95", "ci_method", "reliable", "censored",
                                   "sd",   "se", "min",  "max",       "rmse"};
constexpr std::array kDifferenceFields{"difference", "n",           "ci95",     "reliable",
                                       "p_holm",     "significant", "censored", "direction_holds",
                                       "se"};
constexpr std::array kQuantileFields{"value", "ci95", "censored"};

// NOLINTNEXTLINE(misc-no-recursion): into intervals.
Json shortened(Json value) {
  if (value.is_number_float()) return to_digits(value.get<double>(), 8);
  if (value.is_array()) std::ranges::transform(value, value.begin(), shortened);
  return value;
}

Json row_of(const Json& object, std::span<const char* const> fields) {
  Json row;
  for (const char* field : fields) row.push_back(shortened(object.value(field, Json())));
  return row;
}

void add_point(Json& band, double x, const MeanEstimate& estimate, int digits) {
  band["x"].push_back(x);
  band["mean"].push_back(to_digits(estimate.mean, digits));
  band["low"].push_back(estimate.ci95 ? Json(to_digits(estimate.ci95->low, digits)) : Json());
  band["high"].push_back(estimate.ci95 ? Json(to_digits(estimate.ci95->high, digits)) : Json());
}

/// A case's convergence, histograms and curves, each by name.
Json details_of(const Study& study, const Settings& scenario,
                const std::vector<MetricInfo>& metrics, const CaseSums& sums) {
  Estimator estimator;
  Json convergence = Json::object();
  Sums so_far;
  for (const Sums& stage : sums.stages) {
    if (stage.tally.missions == 0) continue;
    so_far.merge(stage);
    if (stage.sampled) continue;  // These intervals would lack the error of the inputs.
    for (const MetricInfo& metric : metrics) {
      if (const auto estimate =
              estimator.of_metric(so_far.tally.metrics[metric.column], metric.scale))
        add_point(convergence[metric.name], static_cast<double>(so_far.tally.missions), *estimate,
                  7);
    }
  }
  if (so_far.tally.missions == 0) return nullptr;

  Json histograms;
  for (const MetricInfo& metric : metrics) {
    const auto [first, width, logarithmic, whole, counts] =
        histogram_of(so_far.tally.metrics[metric.column]);
    histograms[metric.name] = {{"first", first},
                               {"width", width},
                               {"logarithmic", logarithmic},
                               {"whole", whole},
                               {"counts", counts}};
  }
  Json curves = Json::object();
  for_each_curve_point(study, scenario, so_far.tally, estimator,
                       [&](const MetricInfo& curve, double x, const MeanEstimate& estimate) {
                         add_point(curves[curve.name], x, estimate, 4);
                       });
  return {{"convergence", convergence}, {"histograms", histograms}, {"curves", curves}};
}

Json describe_keys(const Study& study) {
  const std::vector<const Key*> defaults = study.defaults_used();
  Json keys = Json::array();
  const Settings untouched(study.kind().keys);
  const Settings scenario = study.resolved_scenario();
  for (const Key& key : study.kind().keys) {
    const bool is_default = std::ranges::count(defaults, &key) > 0;
    if (!is_default && scenario[key.name] == untouched[key.name] &&
        !study.design().always_sets(key.name))
      continue;
    keys.push_back(
        {{"name", key.name},
         {"unit", key.unit},
         {"help", key.help},
         {"value", scenario[key.name]},
         {"varied", study.design().always_sets(key.name) || study.questions().leave_open(key.name)},
         {"is_default", is_default}});
  }
  return keys;
}

/// Stored results may rest on a file that is now refused, and are reported without these charts.
Json illustration_of(const MissionKind& kind, const Settings& scenario) try {
  return kind.illustrate == nullptr ? Json() : kind.illustrate(scenario);
} catch (const InputError&) {
  return nullptr;
}

/// Mission 0 of one case, for the papers' figures.
Json example_of(const Study& study, std::size_t index, const Settings& scenario, bool is_finished) {
  const MissionKind& kind = study.kind();
  Json example{{"case", index},
               {"name", study.case_at(index).name},
               {"scenario", scenario.nested()},
               {"illustration", illustration_of(kind, scenario)},
               {"trace", nullptr}};
  const auto without_trace = [&](const std::string& reason) {
    example["why_no_trace"] = reason;
    return example;
  };
  if (kind.trace == nullptr) return example;
  if (study.model_version() != kind.model_version)
    return without_trace("No mission is drawn, since these were flown by an earlier model.");
  // A run that was told to stop must not go on to fly.
  if (!is_finished) return without_trace("A mission is drawn once the study is finished.");
  try {
    example["trace"] =
        kind.trace({.scenario = scenario, .seed = study.seed(), .mission = 0, .sketch = true});
  } catch (const InputError& error) {
    return without_trace(
        fmt::format("No mission is drawn, since it cannot be flown here: {}.", error.what()));
  } catch (const PlannerFailed&) {
    return without_trace("No mission is drawn, since its planner failed.");
  } catch (const TooLongToSketch&) {
    return without_trace("A mission is too long to draw here; sortie replay plays one.");
  }
  return example;
}

}  // namespace

Json describe_metrics(const std::vector<MetricInfo>& metrics) {
  constexpr std::array kScales{"yes-no", "fraction", "amount", "signed"};
  Json list = Json::array();
  for (const MetricInfo& metric : metrics) {
    list.push_back({{"name", metric.name},
                    {"unit", metric.unit},
                    {"help", metric.help},
                    {"axis", metric.axis},
                    {"awaits_event", metric.awaits_event()},
                    {"scale", kScales.at(static_cast<std::size_t>(metric.scale))}});
  }
  return list;
}

ReportData::ReportData(const Study& study, const Identity& identity, std::size_t studies)
    : study_(study),
      head_{{"model_version", identity.model_version},
            {"shard", identity.shard.count == 1 ? Json() : Json(identity.shard.text())}},
      alone_(studies == 1),
      lean_(study.design().cases() * studies > kMostWholeCases),
      cases_(std::min(study.design().cases(), std::max<std::size_t>(kMostShownCases / studies, 1))),
      answer_(study),
      example_(study.kind().shows_last_variant ? study.design().variant_spans().back().first : 0) {
  const std::vector<std::string> headline = study.headline_metrics();
  std::ranges::copy_if(study.kind().metrics, std::back_inserter(metrics_),
                       [&](const MetricInfo& metric) {
                         return !lean_ || std::ranges::count(headline, metric.name) > 0;
                       });
}

SummarySinks ReportData::sinks() {
  return {.each_case = std::bind_front(&ReportData::add_case, this),
          .each_comparison = std::bind_front(&ReportData::add_comparison, this)};
}

void ReportData::add_case(std::size_t index, const Json& each, const CaseSums& sums,
                          const Settings& scenario) {
  answer_.add_case(index, each);
  if (index == example_) example_scenario_ = scenario;
  if (index >= cases_.size()) return;
  Json& shown = cases_[index];
  for (const char* field : {"name", "missions", "stop_reason"}) shown[field] = each.at(field);
  shown["baseline"] = study_.design().baseline_of(index);
  for (const Json& judged : each.at("requirements"))
    shown["verdicts"].push_back(
        {judged.at("verdict"), shortened(judged.at("bound")), judged.value("reason", Json())});
  for (const char* field : {"spread", "sensitivity"}) {
    if (!lean_ && each.contains(field)) shown[field] = each[field];
  }
  shown["calibration"] = each.value("calibration", Json());
  for (const MetricInfo& metric : metrics_) {
    const Json& figures = each.at("metrics").at(metric.name);
    shown["figures"].push_back(row_of(figures, kFigureFields));
    if (lean_) continue;
    Json& quantiles = shown["quantiles"].emplace_back(Json::array());
    for (const Json& quantile : figures.at("quantiles")) {
      if (quantiles.size() < kUsualQuantiles)
        quantiles.push_back(row_of(quantile, kQuantileFields));
    }
    shown["worst"].push_back(each.at("worst").value(metric.name, Json::array()));
  }
  const std::size_t every = (cases_.size() + kMostDetailedCases - 1) / kMostDetailedCases;
  if (alone_ && index % every == 0) shown["details"] = details_of(study_, scenario, metrics_, sums);
}

void ReportData::add_comparison(const Json& comparison) {
  answer_.add_comparison(comparison);
  const auto index = comparison.at("case").get<std::size_t>();
  const auto& metric = comparison.at("metric").get_ref<const std::string&>();
  if (alone_ && index < cases_.size() &&
      std::ranges::count(metrics_, metric, &MetricInfo::name) > 0)
    cases_[index]["differences"].push_back(row_of(comparison, kDifferenceFields));
}

Json ReportData::finish(const std::filesystem::path& folder, const Json& run) {
  const bool is_finished = std::ranges::none_of(
      cases_, [](const Json& each) { return each.at("stop_reason") == "interrupted"; });
  // As text too, since a page's numbers hold only 53 bits and its objects reorder names like "1".
  const Json resolved = study_.resolved();
  Json json{{"study", resolved},
            {"study_text", resolved.dump(2)},
            {"seed", std::to_string(study_.seed())},
            {"variants", Json::array()},
            {"folder", folder.string()},
            {"folder_argument", shell_word(folder.string())},
            {"command", repeating_command(study_)},
            {"run", run},
            {"case_count", study_.design().cases()},
            {"lean", lean_},
            {"answer", answer_.finish()},
            {"leaves_out", study_.kind().leaves_out},
            {"headline", study_.headline_metrics()},
            {"keys", describe_keys(study_)},
            {"metrics", describe_metrics(metrics_)},
            {"curves", describe_metrics(study_.kind().curves)},

            {"fields",
             {{"figures", kFigureFields},
              {"differences", kDifferenceFields},
              {"quantiles", kQuantileFields}}}};
  for (const auto& variant : resolved.at("variants").items())
    json["variants"].push_back(variant.key());
  json.update(head_);
  if (alone_)
    json["example"] = example_of(study_, example_, example_scenario_.value(), is_finished);
  json["cases"] = Json::array();
  std::ranges::move(cases_, std::back_inserter(json["cases"]));
  return json;
}

}  // namespace sortie
