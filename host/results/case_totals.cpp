#include "host/results/case_totals.hpp"

#include <algorithm>
#include <ranges>
#include <utility>

#include "host/results/case_evidence.hpp"

namespace sortie {
namespace {

std::vector<std::uint8_t> uncensored_stages(const MissionKind& kind, const CaseSums& sums) {
  std::vector<std::uint8_t> stages(kind.metrics.size());
  for (const MetricInfo& metric : kind.metrics) {
    const auto first = std::ranges::find_if(
        sums.stages, [&](const Sums& stage) { return censored_in(metric, kind, stage.tally) > 0; });
    stages[metric.column] = first == sums.stages.end() ? UINT8_MAX : first - sums.stages.begin();
  }
  return stages;
}

Bounded exactly(double value) { return {{.low = value, .high = value}, value, "exact"}; }

}  // namespace

StoredCases::StoredCases(const Study& study, PackedGroups packed, Shard shard)
    : study_(study), cases_(study.design().cases()) {
  const std::vector<ComparisonGroup> groups = form_groups(study.design());
  for (std::size_t group = 0; group < groups.size(); ++group) {
    GroupSums sums = GroupSums::unpack(std::exchange(packed.at(group), {}), groups[group]);
    const Round round = sums.round(study);
    const bool is_done = (sums.finished(study) && sums.frontier >= round.units) ||
                         (study.questions().solve && !shard.solves(group));
    if (round.aim != Round::Aim::kResults) sums.cases.front() = {};  // A trial is no result.
    for (const auto [index, each] : std::views::zip(groups[group], sums.cases)) {
      ByteWriter bytes;
      each.write(bytes);
      StoredCase& stored = cases_[index];
      stored = {.packed = bytes.take(),
                .round = round,
                .solving = sums.solving,
                .records = {.rows = 0, .end = sums.frontier * round.missions_each},
                .stop_reason = is_done ? "missions" : "interrupted",
                .uncensored_stages = uncensored_stages(study.kind(), each)};
      for (const Sums& stage : each.stages) stored.records.rows += stage.tally.missions;
      if (!each.stopped) continue;
      stored.records.end = stage_end(study, each.stages.size() - 1) * round.missions_each;
      stored.stop_reason = "precision";
      stored.stages_to_stop = each.stages.size();
    }
  }
}

std::vector<RecordCount> StoredCases::record_counts() const {
  return {std::from_range, cases_ | std::views::transform(&StoredCase::records)};
}

CaseTotals StoredCases::totals_of(std::size_t index, Estimator& estimator) const {
  const StoredCase& stored = cases_[index];
  ByteReader bytes(stored.packed);
  CaseTotals totals{.of_case = study_.case_at(index, study_.changes_in(stored.round)),
                    .sums = CaseSums::read(bytes),
                    .total = {},
                    .differences = {}};
  totals.total = totals.sums.total();
  totals.total.tally.metrics.resize(study_.kind().metrics.size());  // Even if nothing was flown.
  totals.total.tally.extremes.resize(study_.kind().metrics.size());

  // A pair covers the missions that both cases flew.
  const StoredCase& baseline = cases_[study_.design().baseline_of(index)];
  const std::size_t paired_stages = std::min(baseline.stages_to_stop, totals.sums.stages.size());
  totals.differences =
      paired_stages < totals.sums.stages.size()
          ? estimate_differences(study_, index, totals.sums.total(paired_stages), estimator)
          : estimate_differences(study_, index, totals.total, estimator);
  for (Difference& entry : totals.differences) {
    entry.case_censored = stored.uncensored_stages[entry.metric->column] < paired_stages;
    entry.baseline_censored = baseline.uncensored_stages[entry.metric->column] < paired_stages;
  }
  return totals;
}

Standing StoredCases::standing_of(std::size_t index, Estimator& estimator) const {
  const Questions& questions = study_.questions();
  const Ranking& ranking = questions.ranking.value();
  const CaseTotals totals = totals_of(index, estimator);
  if (totals.total.tally.missions == 0) return {};
  const CaseEvidence all(study_, totals.of_case.scenario, totals.total, estimator);
  Standing standing{.verdict = all.verdict()};
  if (ranking.is_by_cost) {
    standing.figure = exactly(study_.design().cost_of(index).value());
  } else if (!ranking.statistic) {
    const Json& value = totals.of_case.scenario[ranking.by];
    if (value.is_number()) standing.figure = exactly(value.get<double>());
    if (questions.solve && questions.solve->key->name == ranking.by)
      standing.figure = {cases_[index].solving.value().threshold(*questions.solve), value,
                         "solved"};
  } else if (const Evidence evidence = all.on(*ranking.statistic->metric); evidence.estimate()) {
    const double tail = ranking_tail(study_);
    standing.figure = evidence.bounds(ranking.statistic->quantile, tail);
    // The pairs must be of all of both cases' missions, or their mean is not the gap between these.
    const std::uint64_t missions = totals.total.tally.missions;
    const std::size_t baseline = study_.design().baseline_of(index);
    if (ranking.statistic->quantile || standing.figure->is_censored) return standing;
    if (baseline == index) standing.paired_margin = 0;
    for (const Difference& entry : totals.differences) {
      if (entry.metric == ranking.statistic->metric && entry.reliable && entry.p_value &&
          !entry.is_censored() && entry.estimate.n == missions &&
          cases_[baseline].records.rows == missions)
        standing.paired_margin = t_multiplier(entry.independent, tail) * entry.estimate.se.value();
    }
  }
  return standing;
}

}  // namespace sortie
