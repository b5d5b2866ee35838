#pragma once

// A study's `stop` and `require`.

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "host/model/kind.hpp"
#include "host/stats/evidence.hpp"

namespace sortie {

/// The unit of a key that is a value of the metric beside it.
inline constexpr const char* kMetricsUnit = "the metric's";

/// A metric's mean, or one of its quantiles.
struct Statistic {
  const MetricInfo* metric = nullptr;
  std::optional<double> quantile{};

  bool operator==(const Statistic&) const = default;
};

struct StopRule : Statistic {
  bool relative = false;
  double half_width = 0;
  std::uint64_t min_missions = 0, min_events = 0;
  Json resolved;

  [[nodiscard]] bool passes(const Evidence& evidence) const;
};

enum class Verdict : std::uint8_t { kMet, kUndecided, kNotMet };
inline constexpr std::array kVerdictNames{"met", "undecided", "not met"};

/// How a requirement stands in some missions.
struct Judgement {
  Verdict verdict = Verdict::kUndecided;
  /// It is undecided for want of a longer budget or of the metric itself, and not of missions.
  bool is_blocked = false;
  double value = kAbsent;
  /// How far that lies on the good side of the limit, and how far it must to be `met`. For a
  /// quantile, both are shares of the missions.
  double margin = kAbsent, margin_needed = kAbsent;
};

struct Requirement : Statistic {
  bool at_most = false;  // Else at least.
  double limit = 0, confidence = 0;
  Json resolved;

  /// Each bound may be wrong with a chance of `tail`.
  [[nodiscard]] Judgement judge(const Evidence& evidence, double tail) const;
  /// `resolved`, with the one-sided `bound` that has to pass the limit, its `method`, the
  /// `verdict`, and for one that is undecided the `reason` and any `missions_to_settle`.
  [[nodiscard]] Json describe(const Evidence& evidence, double tail, std::uint64_t missions) const;
};

Domain metric_names(const MissionKind& kind);
Key quantile_key();
std::vector<Key> stop_keys(const Domain& metrics);
std::vector<Key> requirement_keys(const Domain& metrics);

/// Throws InputError for a quantile of a metric that is only 0 or 1.
Statistic statistic_of(const MetricInfo& metric, const Json& quantile);
std::optional<StopRule> read_stop_rule(const MissionKind& kind, const Json& stop);
std::vector<Requirement> read_requirements(const MissionKind& kind, const Json& require);

}  // namespace sortie
