#include "host/model/kind.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "host/base/error.hpp"

namespace sortie {

MetricRanges::MetricRanges(const std::vector<MetricInfo>& metrics) : ranges_(metrics.size()) {
  for (const MetricInfo& metric : metrics) {
    MetricRange& range = ranges_.at(metric.column);
    if (metric.scale != Scale::kSigned) range.low = 0;
    if (metric.scale == Scale::kYesNo || metric.scale == Scale::kFraction) range.high = 1;
    const bool is_continuous = metric.unit == "m" || metric.unit == "s" || metric.unit == "degrees";
    range.event = is_continuous ? 0 : 1;
  }
}

MetricRanges MissionKind::ranges_in(const Settings& scenario) const {
  MetricRanges ranges(metrics);
  try {
    if (narrow_ranges != nullptr) narrow_ranges(scenario, ranges);
  } catch (const InputError&) {
    // Stored results may rest on a file that is now refused. The widest ranges hold for them too.
    ranges = MetricRanges(metrics);
  }
  return ranges;
}

void MissionKind::allow_for_unseen_effort(MetricRanges& ranges,
                                          std::span<const Extremes> sample) const {
  for (const MetricInfo& each : metrics) {
    if (unseen_effort == nullptr || each.censoring == Censoring::kNone) continue;
    MetricRange range = ranges[each];
    range.event = std::max(range.event, unseen_effort(each, ranges, sample));
    ranges.set(each, range);
  }
}

const MetricInfo* MissionKind::metric(std::string_view metric_name) const {
  const auto found = std::ranges::find(metrics, metric_name, &MetricInfo::name);
  return found == metrics.end() ? nullptr : &*found;
}

const MissionKind& mission_kind(std::string_view name) {
  std::vector<std::string> names;
  for (const MissionKind* kind : mission_kinds()) {
    if (kind->name == name) return *kind;
    names.push_back(kind->name);
  }
  throw InputError("{} is not a kind of mission; give one of {}", name, fmt::join(names, ", "));
}

}  // namespace sortie
