#pragma once

// What a launcher hands to a kernel, and what it expects of one.

#include <cassert>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <type_traits>

#include "kernels/core/draws.hpp"
#include "kernels/core/stopwatch.hpp"
#include "kernels/core/team.hpp"

namespace sortie {

/// An array in the block of read-only tables. It holds an offset, so it is valid on any device.
template <class T>
struct Table {
  std::uint32_t offset = 0;

  [[nodiscard]] SORTIE_INLINE const T* in(const std::byte* tables) const {
    return reinterpret_cast<const T*>(tables + offset);
  }
};

/// A count, or a fraction in units of 2^-62. As integers, samples add up exactly.
using CurveSample = std::uint64_t;
inline constexpr double kCurveUnitsInOne = 0x1p62;

template <std::floating_point Real>
SORTIE_INLINE CurveSample fraction_sample(Real fraction) {
  return static_cast<CurveSample>(
      static_cast<std::int64_t>(min(fraction, Real{1}) * Real{kCurveUnitsInOne}));
}

inline constexpr int kMissionsPerSummedItem = 256;
inline constexpr int kWordsOfCurveSums = 6;

struct Needs {
  std::size_t workspace_bytes = 16;  // Of one work item; a multiple of 16, and never 0.
  int curve_samples = 0;             // Of one mission: points × curves.
  /// Where missions take less time than their curves would take to write, a work item writes one
  /// CurveSums for each sample instead. It must then have kMissionsPerSummedItem missions.
  bool sums_curves = false;

  /// How many CurveSamples the curves of so many missions, in so many work items, take up.
  [[nodiscard]] SORTIE_INLINE std::size_t curve_words(std::size_t missions,
                                                      std::size_t items) const {
    return (sums_curves ? items * kWordsOfCurveSums : missions) * curve_samples;
  }
};

/// A run of consecutive missions, and where their outcomes go: a row of each array per mission.
struct Batch {
  PhiloxKey key;
  std::uint64_t first_mission = 0;
  std::uint32_t missions = 0;
  const std::byte* tables = nullptr;
  const std::byte* shared_tables = nullptr;  // Those that other cases use too.
  double* metrics = nullptr;
  CurveSample* curves = nullptr;
  Stopwatch* stopwatch = nullptr;  // One for the whole batch.
};

/// One team's share of a batch.
struct WorkItem {
  const PhiloxKey* key;
  std::uint64_t first_mission;
  int missions;
  const std::byte* tables;
  const std::byte* shared_tables;
  std::byte* workspace;
  double* metrics;
  CurveSample* curves;
  Stopwatch* stopwatch;
  bool stepwise = false;  // Return after every step, so that a replay can record it.
};

/// The parameters of a kind of mission, with the code that flies it. It is copied to a GPU.
template <class Kernel>
concept MissionKernel = std::is_trivially_copyable_v<Kernel> && requires(const Kernel& kernel) {
  Kernel::Metric::kCount;  // An enum of its metrics ends in this.
  typename Kernel::State;  // All that a work item keeps outside its workspace.
  { Kernel::kMissionsPerItem } -> std::convertible_to<int>;  // How many a team flies at once.
  { kernel.needs() } -> std::same_as<Needs>;
};

/// `advance` does a bounded slice of work, and returns true once the outcomes are written.
template <class Kernel, class Team>
concept RunsOn =
    MissionKernel<Kernel> && LaneTeam<Team> &&
    requires(const Kernel& kernel, const Team& team, const WorkItem& item, Kernel::State& state) {
      { kernel.advance(team, item, state) } -> std::same_as<bool>;
    };

/// A kernel with much code and a large workspace may set `kIsLarge`. On a GPU it is then built only
/// to work in global memory.
template <class Kernel>
concept LargeKernel = Kernel::kIsLarge;

template <MissionKernel Kernel>
inline constexpr int kMetricCount = static_cast<int>(Kernel::Metric::kCount);

template <MissionKernel Kernel>
SORTIE_INLINE std::uint32_t items_in(const Batch& batch) {
  return (batch.missions + Kernel::kMissionsPerItem - 1) / Kernel::kMissionsPerItem;
}

/// The batch's first mission alone.
SORTIE_INLINE WorkItem first_item_of(const Batch& batch, std::byte* workspace) {
  return {.key = &batch.key,
          .first_mission = batch.first_mission,
          .missions = 1,
          .tables = batch.tables,
          .shared_tables = batch.shared_tables,
          .workspace = workspace,
          .metrics = batch.metrics,
          .curves = batch.curves,
          .stopwatch = batch.stopwatch};
}

template <MissionKernel Kernel>
SORTIE_INLINE WorkItem item_of(const Kernel& kernel, const Batch& batch, std::uint32_t index,
                               std::byte* workspace) {
  assert(index < items_in<Kernel>(batch));
  const std::size_t row = std::size_t{index} * Kernel::kMissionsPerItem;
  WorkItem item = first_item_of(batch, workspace);
  item.first_mission += row;
  item.missions =
      static_cast<int>(min<std::size_t>(batch.missions - row, Kernel::kMissionsPerItem));
  item.metrics += row * kMetricCount<Kernel>;
  item.curves += kernel.needs().curve_words(row, index);
  return item;
}

/// The value of a metric that a mission does not have. It lowers that metric's n.
inline constexpr double kAbsent = std::numeric_limits<double>::quiet_NaN();

/// One mission's row of metrics.
template <class Metric>
class MetricRow {
 public:
  SORTIE_INLINE MetricRow(const WorkItem& item, int mission)
      : values_(item.metrics +
                static_cast<std::ptrdiff_t>(mission) * static_cast<int>(Metric::kCount)) {
    assert(mission >= 0 && mission < item.missions);
  }

  template <Scalar T>
  SORTIE_INLINE void set(Metric metric, T value) const {
    assert(metric < Metric::kCount);
    values_[static_cast<int>(metric)] = static_cast<double>(value);
  }

 private:
  double* values_;
};

}  // namespace sortie
