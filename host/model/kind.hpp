#pragma once

#include <cstdint>
#include <exception>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "host/config/settings.hpp"
#include "host/io/geo/layer.hpp"
#include "host/model/plan.hpp"
#include "host/stats/estimate.hpp"
#include "host/stats/metric_range.hpp"
#include "kernels/backend/stats/extremes.hpp"

namespace sortie {

/// What a mission's cap on its effort does to a metric. A kind with a cap has a `completed` metric.
enum class Censoring : std::uint8_t {
  kNone,
  kCutShort,  // A capped mission would have had more.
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

  /// Whether it is the effort until something happens, which may not happen within the budget.
  [[nodiscard]] bool awaits_event() const {
    return censoring != Censoring::kNone && !condition.empty();
  }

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

/// The range of each metric in one scenario. Each starts as the widest that its scale allows.
class MetricRanges {
 public:
  explicit MetricRanges(const std::vector<MetricInfo>& metrics);

  const MetricRange& operator[](const MetricInfo& metric) const { return ranges_[metric.column]; }
  const MetricRange& operator[](std::size_t column) const { return ranges_[column]; }

  template <class Metric>
  void set(Metric metric, double low, double high) {
    MetricRange& range = ranges_.at(static_cast<std::size_t>(metric));
    range.low = low;
    range.high = high;
  }
  void set(const MetricInfo& metric, MetricRange range) { ranges_.at(metric.column) = range; }

 private:
  std::vector<MetricRange> ranges_;  // By column.
};

/// Where a scenario's curves are sampled.
struct CurveAxes {
  std::vector<std::int64_t> points{};
  std::vector<double> units{};  // What each curve multiplies the points by.
  /// The points from this index on are reported only as far as some mission's `distance` reached.
  std::size_t first_spare = SIZE_MAX;
};

struct Raster;

struct TraceRequest {
  const Settings& scenario;
  std::uint64_t seed, mission;
  /// For a report's figures: it has less detail, and throws TooLongToSketch rather than keep it
  /// waiting.
  bool sketch = false;
};

struct TooLongToSketch : std::exception {};

/// A count of errors, and the vehicle's own expectation of it.
struct Claim {
  std::string actual, claimed;
};

struct Headline {
  std::string metric;
  bool (*matters)(const Settings& scenario) = nullptr;  // Always, if it is null.
};

/// All that the host knows of a kind of mission.
struct MissionKind {
  std::string name;
  std::string help;
  /// Rises whenever a study of this kind would give other numbers. Each version needs a folder in
  /// tests/fixtures.
  int model_version = 1;
  std::vector<Key> keys;
  std::vector<MetricInfo> metrics;
  std::vector<MetricInfo> curves{};

  std::vector<Headline> headline{};  // The metrics that say most about a case.
  std::optional<Claim> claim{};      // Its calibration is tested in every case.

  // Stored results need these two, so they take every scenario that a release has flown.
  void (*narrow_ranges)(const Settings& scenario, MetricRanges& ranges) = nullptr;
  CurveAxes (*curve_axes)(const Settings& scenario, int model_version) = nullptr;

  /// How much a mission of a sort that the sample lacks could add to a metric of effort, going by
  /// the sample's other metrics. It may be null.
  double (*unseen_effort)(const MetricInfo& metric, const MetricRanges& ranges,
                          std::span<const Extremes> sample) = nullptr;

  /// Throws InputError where keys contradict each other.
  Plan (*prepare)(const Settings& scenario) = nullptr;
  /// What happened in one mission, for a replay. It may be null.
  Json (*trace)(const TraceRequest& request) = nullptr;
  /// The vehicles' tracks in that trace, with a line for each. It may be null.
  Layer (*tracks)(const Settings& scenario, const Json& trace) = nullptr;
  /// A map of where an object that was not found would be, for a replay to write. It may be null.
  Raster (*unfound_map)(const Settings& scenario) = nullptr;
  /// What a report draws of a scenario without flying it. It may be null.
  Json (*illustrate)(const Settings& scenario) = nullptr;
  /// A report draws one mission of the first variant, unless that is mostly a dull baseline.
  bool shows_last_variant = false;

  /// What an answer calls a metric, where its name is not plain enough.
  std::map<std::string, std::string> phrases{};
  /// What it does not model, for a report to list.
  std::vector<std::string> leaves_out{};
  /// When it calls a user's own planner, which `policy.name` chooses.
  enum class Planning : std::uint8_t { kNever, kBeforeFlight, kAtEveryStep };
  Planning planning = Planning::kNever;

  [[nodiscard]] MetricRanges ranges_in(const Settings& scenario) const;
  /// `sample` has the extremes of each metric in the missions so far.
  void allow_for_unseen_effort(MetricRanges& ranges, std::span<const Extremes> sample) const;
  /// Null if it has no metric of that name.
  [[nodiscard]] const MetricInfo* metric(std::string_view metric_name) const;
};

/// Those that host/missions/registry.cpp lists, and then any that a user's program has added.
std::span<const MissionKind* const> mission_kinds();
/// Before any study is read. The kind must last as long as the program.
void add_mission_kind(const MissionKind& kind);
const MissionKind& mission_kind(std::string_view name);

}  // namespace sortie
