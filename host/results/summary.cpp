#include "host/results/summary.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <utility>

#include "host/base/parallel.hpp"
#include "host/results/case_summary.hpp"
#include "host/results/comparisons.hpp"
#include "host/results/csv.hpp"
#include "host/results/json_layout.hpp"

namespace sortie {
namespace {

std::optional<double> number_at(const Json& value) {
  return value.is_null() ? std::nullopt : std::optional(value.get<double>());
}

std::string table_heading(const Design& design) {
  Csv csv;
  csv.cells("case", "name");
  for (const std::string& key : design.swept_keys()) csv.cells(key);
  csv.row("metric", "n", "mean", "sd", "se", "low", "high", "reliable");
  return csv.take();
}

std::string table_rows(std::size_t index, const Json& each) {
  Csv csv;
  for (const auto& [metric, figures] : each.at("metrics").items()) {
    csv.cells(index, each.at("name").get_ref<const std::string&>());
    for (const Json& value : each.at("parameters")) {
      value.is_number() ? csv.cells(value.get<double>()) : csv.cells(plain_text(value));
    }
    const Json& interval = figures.at("ci95");
    const auto end = [&](int which) {
      return interval.is_null() ? std::nullopt : number_at(interval[which]);
    };
    csv.row(metric, figures.at("n").get<std::uint64_t>(), number_at(figures.at("mean")),
            number_at(figures.at("sd")), number_at(figures.at("se")), end(0), end(1),
            figures.at("reliable") == true ? "true" : "false");
  }
  return csv.take();
}

std::string curve_rows(const Study& study, std::size_t index, const Tally& tally,
                       Estimator& estimator) {
  Csv csv;
  for_each_curve_point(study, index, tally, estimator,
                       [&](const MetricInfo& curve, double x, const MeanEstimate& estimate) {
                         csv.cells(index, curve.name, x, estimate.n, estimate.mean);
                         estimate.ci95 ? csv.row(estimate.ci95->low, estimate.ci95->high)
                                       : csv.row("", "");
                       });
  return csv.take();
}

/// Each case's sums, packed on their own, since the cases' order is not the groups'.
struct CaseResult {
  std::string packed;
  RecordCount records;
  std::string_view stop_reason;
  std::size_t stages_to_stop = SIZE_MAX;
  std::vector<std::uint8_t>
      uncensored_stages{};  // By metric: the stages before the first censored one.
};

std::vector<std::uint8_t> uncensored_stages(const MissionKind& kind, const CaseSums& sums) {
  std::vector<std::uint8_t> stages(kind.metrics.size());
  for (const MetricInfo& metric : kind.metrics) {
    const auto first = std::ranges::find_if(
        sums.stages, [&](const Sums& stage) { return censored_in(metric, kind, stage.tally) > 0; });
    stages[metric.column] = first == sums.stages.end() ? UINT8_MAX : first - sums.stages.begin();
  }
  return stages;
}

std::vector<CaseResult> case_results(const Study& study, PackedGroups packed) {
  std::vector<CaseResult> results(study.design().cases());
  const std::vector<ComparisonGroup> groups = form_groups(study.design());
  for (std::size_t group = 0; group < groups.size(); ++group) {
    const GroupSums sums = GroupSums::unpack(std::exchange(packed.at(group), {}), groups[group]);
    for (std::size_t place = 0; place < sums.cases.size(); ++place) {
      const CaseSums& each = sums.cases[place];
      ByteWriter bytes;
      each.write(bytes);
      CaseResult& result = results[groups[group][place]];
      result = {.packed = bytes.take(),
                .records = {.rows = 0, .end = sums.frontier},
                .stop_reason = sums.frontier >= study.missions() ? "missions" : "interrupted",
                .uncensored_stages = uncensored_stages(study.kind(), each)};
      for (const Sums& stage : each.stages) result.records.rows += stage.tally.missions;
      if (!each.stopped) continue;
      result.records.end = stage_end(study, each.stages.size() - 1);
      result.stop_reason = "precision";
      result.stages_to_stop = each.stages.size();
    }
  }
  return results;
}

/// One case's part of each file.
struct CaseTexts {
  std::string summary_json, summary_csv, curves_csv;
  std::vector<Difference> differences;
  RecordCount records;
};

CaseTexts case_texts(const Study& study, std::size_t index, const std::vector<CaseResult>& results,
                     const SummarySinks& sinks, Estimator& estimator) {
  ByteReader bytes(results[index].packed);
  const CaseSums sums = CaseSums::read(bytes);
  Sums total = sums.total();
  total.tally.metrics.resize(study.kind().metrics.size());  // Even if nothing was flown.
  total.tally.extremes.resize(study.kind().metrics.size());
  // A pair covers the missions that both cases flew.
  const CaseResult& baseline = results[study.design().baseline_of(index)];
  const std::size_t paired_stages = std::min(baseline.stages_to_stop, sums.stages.size());
  if (paired_stages < sums.stages.size()) total.differences = sums.total(paired_stages).differences;
  std::vector<Difference> differences =
      estimate_differences(study, index, total.differences, estimator);
  for (Difference& entry : differences) {
    entry.case_censored = results[index].uncensored_stages[entry.metric->column] < paired_stages;
    entry.baseline_censored = baseline.uncensored_stages[entry.metric->column] < paired_stages;
  }

  const Json each = summarize_case(study, study.case_at(index), total.tally,
                                   results[index].stop_reason, estimator);
  if (sinks.each_case) sinks.each_case(index, each, sums);
  return {.summary_json = laid_out(each, 2, StreamedObject::kItemIndent),
          .summary_csv = sinks.summary_csv ? table_rows(index, each) : "",
          .curves_csv = sinks.curves_csv ? curve_rows(study, index, total.tally, estimator) : "",
          .differences = std::move(differences),
          .records = results[index].records};
}

void pour(const TextSink& sink, std::string_view text) {
  if (sink) sink(text);
}

}  // namespace

std::vector<RecordCount> record_counts(const Study& study, const PackedGroups& groups) {
  std::vector<RecordCount> counts;
  for (const CaseResult& result : case_results(study, groups)) counts.push_back(result.records);
  return counts;
}

Summary write_summary(const Study& study, Checkpoint checkpoint, const SummarySinks& sinks,
                      unsigned threads) {
  Summary summary{
      .json = {{"format", kFormat}, {"model_version", checkpoint.identity.model_version}},
      .headline = study.headline_metrics(),
      .records = {}};
  if (checkpoint.identity.shard.count > 1) summary.json["shard"] = checkpoint.identity.shard.text();
  summary.json["study"] = study.resolved();
  StreamedObject json([&](std::string_view text) { pour(sinks.summary_json, text); }, summary.json);
  pour(sinks.summary_csv, table_heading(study.design()));
  pour(sinks.curves_csv, "case,metric,x,n,mean,low,high\n");

  const std::vector<CaseResult> results = case_results(study, std::move(checkpoint.groups));
  Comparisons comparisons(study);
  json.begin_list("cases");
  in_ordered_runs(
      results.size(), threads,
      [&](Indices cases) {
        Estimator estimator;
        std::vector<CaseTexts> texts;
        for (const std::size_t index : cases)
          texts.push_back(case_texts(study, index, results, sinks, estimator));
        return texts;
      },
      [&](const std::vector<CaseTexts>& texts) {
        for (const CaseTexts& each : texts) {
          json.add(each.summary_json);
          pour(sinks.summary_csv, each.summary_csv);
          pour(sinks.curves_csv, each.curves_csv);
          comparisons.add(each.differences);
          if (summary.records.size() < Summary::kCases)
            summary.json["cases"].push_back(Json::parse(each.summary_json));
          summary.records.push_back(each.records);
        }
      });

  json.begin_list("comparisons");
  summary.json["comparisons"] = Json::array();
  comparisons.for_each([&](const Json& comparison) {
    json.add(comparison.dump());
    if (sinks.each_comparison) sinks.each_comparison(comparison);
    if (comparison.at("case") < Summary::kCases) summary.json["comparisons"].push_back(comparison);
  });
  json.end();
  return summary;
}

}  // namespace sortie
