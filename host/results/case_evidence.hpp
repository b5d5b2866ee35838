#pragma once

// From a case's sums to the evidence on each of its metrics.

#include <cstdint>
#include <string>

#include "host/stats/sums.hpp"
#include "host/study/study.hpp"

namespace sortie {

/// How many missions have 0 for a metric, if the kind has one of that name.
std::uint64_t zeros_of(const std::string& name, const MissionKind& kind, const Tally& tally);
/// How many of the missions were cut short before this metric had its whole value.
std::uint64_t censored_in(const MetricInfo& metric, const MissionKind& kind, const Tally& tally);

/// Readies the sums of one sample point to be pooled with others. Their curves are dropped, since
/// each point's have axes of their own.
void mark_as_point(const MissionKind& kind, const MetricRanges& ranges, std::uint64_t point,
                   Sums& sums);

class CaseEvidence {
 public:
  /// `total` must outlive it, and have a distribution for every metric.
  CaseEvidence(const Study& study, const Settings& scenario, const Sums& total,
               Estimator& estimator);

  [[nodiscard]] Evidence on(const MetricInfo& metric) const;
  /// The chance with which each of a requirement's bounds may be wrong.
  [[nodiscard]] double tail_for(const Requirement& requirement) const;
  /// The worst of its requirements'.
  [[nodiscard]] Verdict verdict() const;

 private:
  const Study& study_;
  const Sums& total_;
  Estimator& estimator_;
  MetricRanges ranges_;
};

}  // namespace sortie
