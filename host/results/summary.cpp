#include "host/results/summary.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <ranges>
#include <utility>

#include "host/base/parallel.hpp"
#include "host/results/case_summary.hpp"
#include "host/results/case_totals.hpp"
#include "host/results/csv.hpp"
#include "host/results/json_layout.hpp"
#include "host/results/sample_rows.hpp"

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

std::string curve_rows(const Study& study, std::size_t index, const Settings& scenario,
                       const Tally& tally, Estimator& estimator) {
  Csv csv;
  for_each_curve_point(study, scenario, tally, estimator,
                       [&](const MetricInfo& curve, double x, const MeanEstimate& estimate) {
                         csv.cells(index, curve.name, x, estimate.n, estimate.mean);
                         estimate.ci95 ? csv.row(estimate.ci95->low, estimate.ci95->high)
                                       : csv.row("", "");
                       });
  return csv.take();
}

/// One case's part of each file.
struct CaseTexts {
  std::string summary_json, summary_csv, curves_csv, samples_csv;
  std::vector<Difference> differences;
};

CaseTexts case_texts(const Study& study, std::size_t index, const StoredCases& cases,
                     const std::vector<Rank>& ranks, const SummarySinks& sinks,
                     Estimator& estimator) {
  CaseTotals totals = cases.totals_of(index, estimator);
  const StoredCase& stored = cases[index];
  Json answers = Json::object();
  if (study.questions().solve)
    answers["solution"] = stored.solving ? stored.solving->describe(study) : Json();
  if (!ranks.empty()) {
    const auto [place, may_be_best] = ranks[index];
    answers.update({{"rank", place ? Json(*place) : Json()}, {"may_be_best", may_be_best}});
  }
  const Settings& scenario = totals.of_case.scenario;
  const Sums& total = totals.total;
  const Json each =
      summarize_case(study, totals.of_case, total, stored.stop_reason, answers, estimator);
  if (sinks.each_case) sinks.each_case(index, each, totals.sums, scenario);
  return {.summary_json = sinks.summary_json ? laid_out(each, 2, StreamedObject::kItemIndent) : "",
          .summary_csv = sinks.summary_csv ? table_rows(index, each) : "",
          .curves_csv =
              sinks.curves_csv ? curve_rows(study, index, scenario, total.tally, estimator) : "",
          .samples_csv = sinks.samples_csv && total.sampled
                             ? sample_rows(study, index, stored.round, *total.sampled)
                             : "",
          .differences = std::move(totals.differences)};
}

/// Calls `consume(produce(index, estimator))` for each case in order.
template <class Produce, class Consume>
void for_each_case(const Study& study, unsigned threads, const Produce& produce,
                   const Consume& consume) {
  in_ordered_runs(
      study.design().cases(), threads,
      [&](Indices cases) {
        Estimator estimator;
        return std::vector(std::from_range, cases | std::views::transform([&](std::size_t index) {
                                              return produce(index, estimator);
                                            }));
      },
      [&](const auto& products) { std::ranges::for_each(products, consume); });
}

std::vector<Rank> ranks_of(const Study& study, const StoredCases& cases, unsigned threads) {
  if (!study.questions().ranking) return {};
  std::vector<Standing> standings;
  for_each_case(study, threads, std::bind_front(&StoredCases::standing_of, &cases),
                [&](const Standing& standing) { standings.push_back(standing); });
  return rank_cases(study, std::move(standings));
}

void pour(const TextSink& sink, std::string_view text) {
  if (sink) sink(text);
}

}  // namespace

std::vector<RecordCount> record_counts(const Study& study, const PackedGroups& groups) {
  return StoredCases(study, groups, {}).record_counts();
}

std::vector<RecordCount> write_summary(const Study& study, Checkpoint checkpoint,
                                       const SummarySinks& sinks, unsigned threads) {
  const Shard shard = checkpoint.identity.shard;
  Json head{{"format", kFormat}, {"model_version", checkpoint.identity.model_version}};
  if (shard.count > 1) head["shard"] = shard.text();
  head["study"] = study.resolved();
  StreamedObject json([&](std::string_view text) { pour(sinks.summary_json, text); }, head);
  pour(sinks.summary_csv, table_heading(study.design()));
  pour(sinks.curves_csv, "case,metric,x,n,mean,low,high\n");
  pour(sinks.samples_csv, sample_heading(study));

  const StoredCases cases(study, std::move(checkpoint.groups), shard);
  const std::vector<Rank> ranks = ranks_of(study, cases, threads);
  Comparisons comparisons(study);
  json.begin_list("cases");
  for_each_case(
      study, threads,
      [&](std::size_t index, Estimator& estimator) {
        return case_texts(study, index, cases, ranks, sinks, estimator);
      },
      [&](const CaseTexts& each) {
        json.add(each.summary_json);
        pour(sinks.summary_csv, each.summary_csv);
        pour(sinks.curves_csv, each.curves_csv);
        pour(sinks.samples_csv, each.samples_csv);
        comparisons.add(each.differences);
      });

  json.begin_list("comparisons");
  comparisons.for_each([&](const Json& comparison) {
    if (sinks.summary_json) json.add(comparison.dump());
    if (sinks.each_comparison) sinks.each_comparison(comparison);
  });
  json.end();
  return cases.record_counts();
}

}  // namespace sortie
