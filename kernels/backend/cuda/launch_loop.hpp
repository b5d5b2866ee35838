#pragma once

// What every GPU thread runs: take a work item, fly it, take another, and stop when the launch has
// lasted long enough. A work item that is still in the air then carries on in the next launch.

#include <array>
#include <cstddef>
#include <cstdint>

#include "kernels/backend/cuda/gpu_team.hpp"
#include "kernels/core/work_item.hpp"

namespace sortie::cuda {

inline constexpr int kTeamsPerBlock = 4;
inline constexpr int kThreadsPerBlock = kTeamsPerBlock * kWarpSize;

enum class Memory : std::uint8_t { kShared, kGlobal };

/// This leaves each thread 168 registers, which a search needs.
inline constexpr int kBlocksPerMultiprocessor = 3;
/// Of one launch: a group of compared cases, and their baseline.
inline constexpr int kMostCases = 17;

struct LaunchShape {
  Memory memory = Memory::kShared;  // Where workspaces are while a launch runs.
  int blocks = 0;
  std::size_t workspace_bytes = 0;  // Of each team.

  [[nodiscard]] int teams() const { return blocks * kTeamsPerBlock; }
  [[nodiscard]] std::size_t shared_bytes() const {
    return memory == Memory::kShared ? kTeamsPerBlock * workspace_bytes : 0;
  }
};

struct LaunchCounters {
  std::int32_t taken = 0, finished = 0;
  Stopwatch stopwatch;
};

/// Consecutive missions, and where they begin among each case's rows of outcomes and work items.
struct Run {
  std::uint64_t first_mission;
  std::uint32_t missions, first_row, first_item;
};

/// Every case flies every run. Work items are numbered by case, and then by run.
struct Launch {
  struct Case {
    const std::byte* tables;
    const std::byte* shared_tables;
    double* metrics;
    CurveSample* curves;
  };

  PhiloxKey key;
  std::array<Case, kMostCases> cases{};
  const Run* runs = nullptr;
  int run_count = 0;
  std::uint32_t items_each = 0, items = 0;  // Of one case, and of all.
  LaunchCounters* counters = nullptr;
  std::byte* slots = nullptr;       // One for each team.
  std::byte* workspaces = nullptr;  // One for each team.
  std::size_t workspace_bytes = 0;
  std::uint64_t nanoseconds = 0;
};

/// What a team keeps between launches. All zeros is an idle team.
template <class Kind>
struct TeamState {
  bool busy;
  std::uint32_t item;
  Kind::State state;
};

template <class Kind>
SORTIE_INLINE WorkItem item_of(const Kind& kind, const Launch& launch, const Launch::Case& of_case,
                               std::uint32_t index, std::byte* workspace) {
  const Run* run = launch.runs;
  for (int count = launch.run_count; count > 1; count -= count / 2) {
    if (run[count / 2].first_item <= index) run += count / 2;
  }
  const std::uint32_t skipped = (index - run->first_item) * Kind::kMissionsPerItem;
  const std::size_t row = run->first_row + skipped;
  return {.key = &launch.key,
          .first_mission = run->first_mission + skipped,
          .missions =
              static_cast<int>(min<std::uint32_t>(run->missions - skipped, Kind::kMissionsPerItem)),
          .tables = of_case.tables,
          .shared_tables = of_case.shared_tables,
          .workspace = workspace,
          .metrics = of_case.metrics + row * kMetricCount<Kind>,
          .curves = of_case.curves + kind.needs().curve_words(row, index),
          .stopwatch = &launch.counters->stopwatch,
          .stepwise = false};
}

template <class Team>
SORTIE_INLINE void copy_words(const Team& team, std::byte* to, const std::byte* from,
                              std::size_t bytes) {
  team.for_each_index(static_cast<int>(bytes / sizeof(std::int32_t)), [&](int word) SORTIE_LAMBDA {
    reinterpret_cast<std::int32_t*>(to)[word] = reinterpret_cast<const std::int32_t*>(from)[word];
  });
}

/// `kinds` has a kernel for each of the launch's cases.
template <class Simt, Memory kMemory, class Kind>
SORTIE_INLINE void fly_items(const Kind* kinds, const Launch& launch, std::byte* shared) {
  using Team = GpuTeam<Simt>;
  static_assert(RunsOn<Kind, Team>);
  const Team team;
  const std::size_t in_block = Simt::thread() / Team::kMembers;
  const std::size_t in_grid = Simt::block() * kTeamsPerBlock + in_block;
  const std::size_t bytes = launch.workspace_bytes;
  std::byte* const home = launch.workspaces + in_grid * bytes;
  std::byte* const workspace = kMemory == Memory::kShared ? shared + in_block * bytes : home;
  const std::uint64_t deadline = Simt::nanoseconds() + launch.nanoseconds;
  TeamState<Kind>& saved = reinterpret_cast<TeamState<Kind>*>(launch.slots)[in_grid];

  TeamState<Kind> slot = saved;
  if (kMemory == Memory::kShared && slot.busy) copy_words(team, workspace, home, bytes);
  for (bool in_time = true; in_time;) {
    if (!slot.busy) {
      slot.item =
          team.from_one([&]() SORTIE_LAMBDA { return Team::claim(&launch.counters->taken); });
      if (slot.item >= launch.items) break;
      slot.state = {};
    }
    // Coming from `from_one`, the index is known to be the same on all lanes, so the compiler can
    // keep the kernel's parameters out of the threads' registers.
    const std::uint32_t place =
        team.from_one([&]() SORTIE_LAMBDA { return slot.item / launch.items_each; });
    const Kind& kind = kinds[place];
    const WorkItem item = item_of(kind, launch, launch.cases[place],
                                  slot.item - place * launch.items_each, workspace);
    slot.busy = !kind.advance(team, item, slot.state);
    if (!slot.busy) team.once([&]() SORTIE_LAMBDA { Team::claim(&launch.counters->finished); });
    in_time = team.from_one([&]() SORTIE_LAMBDA { return Simt::nanoseconds() < deadline; }) != 0;
  }
  if (kMemory == Memory::kShared && slot.busy) copy_words(team, home, workspace, bytes);
  team.once([&]() SORTIE_LAMBDA { saved = slot; });
}

/// Calls `action.operator()<memory>()`.
template <class Kind, class Action>
auto with_memory(Memory memory, const Action& action) {
  if constexpr (!LargeKernel<Kind>) {
    if (memory == Memory::kShared) return action.template operator()<Memory::kShared>();
  }
  return action.template operator()<Memory::kGlobal>();
}

}  // namespace sortie::cuda
