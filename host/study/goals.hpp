#pragma once

// A study's `stop` and `require`.

#include <cstdint>
#include <optional>
#include <vector>

#include "host/model/kind.hpp"

namespace sortie {

/// The unit of a key that is a value of the metric beside it.
inline constexpr const char* kMetricsUnit = "the metric's";

struct StopRule {
  const MetricInfo* metric = nullptr;
  bool relative = false;
  double half_width = 0;
  std::uint64_t min_missions = 0, min_events = 0;
  Json resolved;

  [[nodiscard]] bool passes(const Distribution& values, MetricRange range,
                            Estimator& estimator) const;
};

/// What a case's missions have shown of one metric.
struct Evidence {
  const Distribution& values;
  const std::optional<Estimate>& estimate;
  MetricRange range;
  std::uint64_t censored = 0;
  bool may_stop_early = false;  // The study has a `stop`.
};

struct Requirement {
  const MetricInfo* metric = nullptr;
  bool at_most = false;  // Else at least.
  double limit = 0, confidence = 0;
  Json resolved;

  /// `resolved`, with the one-sided `bound` that has to pass the limit, its `method`, the
  /// `verdict`, and for one that is undecided the `reason`.
  [[nodiscard]] Json judge(const Evidence& evidence) const;
};

Domain metric_names(const MissionKind& kind);
std::vector<Key> stop_keys(const Domain& metrics);
std::vector<Key> requirement_keys(const Domain& metrics);

std::optional<StopRule> read_stop_rule(const MissionKind& kind, const Json& stop);
std::vector<Requirement> read_requirements(const MissionKind& kind, const Json& require);

}  // namespace sortie
