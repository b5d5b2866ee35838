#pragma once

#include <cstdint>
#include <exception>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "host/mission/plan.hpp"
#include "host/stats/estimate.hpp"
#include "host/study/settings.hpp"

namespace sortie {

/// Rises whenever the same study would give other numbers.
inline constexpr int kModelVersion = 1;

/// What a mission's cap on its effort does to a metric. A kind with a cap has a `completed` metric.
enum class Censoring : std::uint8_t {
  kNone,
  kCutShort,  // A capped mission would have had more.
  kCapped,    // The cap is on this very metric.
};

/// Which end of a metric a case's worst missions are at. For a signed error, higher means larger.
enum class Worse : std::uint8_t { kHigher, kLower, kNeither };

struct MetricInfo {
  template <class Metric>
  MetricInfo(Metric metric, std::string name, Scale scale, std::string unit, std::string help,
             Censoring censoring = Censoring::kNone, Worse worse = Worse::kHigher)
      : column(static_cast<std::size_t>(metric)),
        name(std::move(name)),
        scale(scale),
        unit(std::move(unit)),
        help(std::move(help)),
        censoring(censoring),
        worse(worse) {}

  /// Makes it a curve.
  [[nodiscard]] MetricInfo along(std::string title) && {
    axis = std::move(title);
    return std::move(*this);
  }
  [[nodiscard]] MetricInfo given(std::string metric) && {
    condition = std::move(metric);
    return std::move(*this);
  }

  std::size_t column;  // In the kernel's row.
  std::string name;
  Scale scale;
  std::string unit;
  std::string help;
  Censoring censoring;
  Worse worse;
  std::string axis;
  /// A mission with 0 for this metric is left out of a curve, and censored in a metric. For a
  /// metric it is `completed` by default.
  std::string condition;
};

struct TraceRequest {
  const Settings& scenario;
  std::uint64_t seed, mission;
  /// For a report's figures: it has less detail, and throws TooLongToSketch rather than keep it
  /// waiting.
  bool sketch = false;
};

struct TooLongToSketch : std::exception {};

struct Headline {
  std::string metric;
  bool (*matters)(const Settings& scenario) = nullptr;  // Always, if it is null.
};

/// All that the host knows of a kind of mission.
struct MissionKind {
  std::string name;
  std::string help;
  std::vector<Key> keys;
  std::vector<MetricInfo> metrics;
  std::vector<MetricInfo> curves;

  std::vector<Headline> headline;  // The metrics that say most about a case.
  /// Throws InputError where keys contradict each other.
  Plan (*prepare)(const Settings& scenario);
  /// What happened in one mission, for a replay.
  Json (*trace)(const TraceRequest& request);
  /// What a report draws of a scenario without flying it. It may be null.
  Json (*illustrate)(const Settings& scenario) = nullptr;
  /// A report draws one mission of the first variant, unless that is mostly a dull baseline.
  bool shows_last_variant = false;
};

/// Each kind's folder defines this for its kernel.
template <class Kernel>
const MissionKind& kind_of();

std::span<const MissionKind* const> mission_kinds();
const MissionKind& mission_kind(std::string_view name);

}  // namespace sortie
