#include "host/results/case_evidence.hpp"

#include <algorithm>

namespace sortie {
namespace {

std::uint64_t count_from(double cap, const Distribution& values) {
  constexpr double kRounding = 1e-9;
  std::uint64_t count = 0;
  for (const BinSummary& bin : values.bins())
    count += bin.most >= cap * (1 - kRounding) ? bin.count : 0;
  return count;
}

/// A censored mission has the top of a metric's range only if the cap on that very metric ended it.
Censored split_at_cap(std::uint64_t censored, const Distribution& values, double cap) {
  const std::uint64_t at_cap = censored == 0 ? 0 : std::min(count_from(cap, values), censored);
  return {.at_cap = at_cap, .below_cap = censored - at_cap};
}

}  // namespace

std::uint64_t zeros_of(const std::string& name, const MissionKind& kind, const Tally& tally) {
  const MetricInfo* metric = kind.metric(name);
  if (metric == nullptr || tally.missions == 0) return 0;
  return tally.metrics[metric->column].sums_of(0).count;
}

std::uint64_t censored_in(const MetricInfo& metric, const MissionKind& kind, const Tally& tally) {
  if (metric.censoring == Censoring::kNone) return 0;
  return zeros_of(metric.condition.empty() ? "completed" : metric.condition, kind, tally);
}

void mark_as_point(const MissionKind& kind, const MetricRanges& ranges, std::uint64_t point,
                   Sums& sums) {
  sums.tally.curves.clear();
  SampledSums& sampled = sums.sampled.emplace();
  for (const Distribution& values : sums.tally.metrics)
    sampled.means[point].push_back(PointMean::of(values));
  for (const Distribution& values : sums.differences)
    sampled.differences[point].push_back(PointMean::of(values));
  sampled.metrics.resize(kind.metrics.size());
  for (const MetricInfo& metric : kind.metrics) {
    const Distribution& values = sums.tally.metrics[metric.column];
    const Censored censored =
        split_at_cap(censored_in(metric, kind, sums.tally), values, ranges[metric].high);
    SampledMetric& own = sampled.metrics[metric.column];
    own = {.range = ranges[metric],
           .least_cap = censored.at_cap > 0 ? ranges[metric].high : MetricRange::kNoLimit,
           .censored_below_cap = censored.below_cap};
    own.count(point, values);
  }
}

CaseEvidence::CaseEvidence(const Study& study, const Settings& scenario, const Sums& total,
                           Estimator& estimator)
    : study_(study), total_(total), estimator_(estimator), ranges_(study.kind().metrics) {
  const MissionKind& kind = study.kind();
  if (total.tally.missions == 0) return;
  if (total.sampled) {
    for (const MetricInfo& metric : kind.metrics)
      ranges_.set(metric, total.sampled->metrics.at(metric.column).range);
  } else {
    ranges_ = kind.ranges_in(scenario);
  }
  kind.allow_for_unseen_effort(ranges_, total.tally.extremes);
}

Evidence CaseEvidence::on(const MetricInfo& metric) const {
  const Distribution& values = total_.tally.metrics.at(metric.column);
  const std::uint64_t censored = censored_in(metric, study_.kind(), total_.tally);
  Evidence::Sample sample{.values = values, .scale = metric.scale, .range = ranges_[metric]};
  if (total_.sampled) {
    const SampledMetric& own = total_.sampled->metrics.at(metric.column);
    sample.censored = {.at_cap = count_from(own.least_cap, values),
                       .below_cap = own.censored_below_cap,
                       .missions = censored};
    sample.sampled = &*total_.sampled;
    sample.column = metric.column;
  } else {
    sample.censored = split_at_cap(censored, values, sample.range.high);
  }
  return {sample, estimator_};
}

double CaseEvidence::tail_for(const Requirement& requirement) const {
  // Chance can decide between stopping at one count and at the next. Each is a chance of a false
  // verdict, so each gets half of the error.
  return (1 - requirement.confidence) / (study_.stop() ? 2 : 1);
}

Verdict CaseEvidence::verdict() const {
  Verdict worst = Verdict::kMet;
  for (const Requirement& each : study_.requirements())
    worst = std::max(worst, each.judge(on(*each.metric), tail_for(each)).verdict);
  return worst;
}

}  // namespace sortie
