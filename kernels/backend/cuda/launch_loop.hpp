#pragma once

// What every GPU thread runs: take a work item, fly it, take another, and stop when the launch has
// lasted long enough. A work item that is still in the air then carries on in the next launch.

#include <cstddef>
#include <cstdint>

#include "kernels/backend/cuda/gpu_team.hpp"
#include "kernels/core/work_item.hpp"

namespace sortie::cuda {

inline constexpr int kTeamsPerBlock = 4;
inline constexpr int kThreadsPerBlock = kTeamsPerBlock * kWarpSize;

enum class Memory : std::uint8_t { kShared, kGlobal };

/// Leaves each thread the 168 registers that a search needs, or 255 for a large kind.
SORTIE_INLINE constexpr int blocks_per_multiprocessor(bool large_kind) {
  return (large_kind ? 256 : 384) / kThreadsPerBlock;
}

struct LaunchShape {
  Memory memory = Memory::kShared;  // Where workspaces are while a launch runs.
  int blocks = 0;
  std::size_t shared_bytes = 0;

  [[nodiscard]] int teams() const { return blocks * kTeamsPerBlock; }
};

struct LaunchCounters {
  std::int32_t taken = 0, finished = 0;
  Stopwatch stopwatch;
};

/// What a team keeps between launches. All zeros is an idle team.
template <class Kind>
struct TeamState {
  bool busy;
  std::uint32_t item;
  Kind::State state;
};

struct Launch {
  Batch batch;
  LaunchCounters* counters = nullptr;
  std::byte* slots = nullptr;       // One for each team.
  std::byte* workspaces = nullptr;  // One for each team.
  std::uint64_t nanoseconds = 0;
};

template <class Team>
SORTIE_INLINE void copy_words(const Team& team, std::byte* to, const std::byte* from,
                              std::size_t bytes) {
  team.for_each_index(static_cast<int>(bytes / sizeof(std::int32_t)), [&](int word) SORTIE_LAMBDA {
    reinterpret_cast<std::int32_t*>(to)[word] = reinterpret_cast<const std::int32_t*>(from)[word];
  });
}

template <class Simt, Memory kMemory, class Kind>
SORTIE_INLINE void fly_items(const Kind& kind, const Launch& launch, std::byte* shared) {
  using Team = GpuTeam<Simt>;
  static_assert(RunsOn<Kind, Team>);
  const Team team;
  const std::size_t in_block = Simt::thread() / Team::kSize;
  const std::size_t in_grid = Simt::block() * kTeamsPerBlock + in_block;
  const std::size_t bytes = kind.needs().workspace_bytes;
  std::byte* const home = launch.workspaces + in_grid * bytes;
  auto* const slots = reinterpret_cast<TeamState<Kind>*>(launch.slots);

  // A large kind's state lies in memory. As one object with it, the rest takes no registers either.
  struct {
    TeamState<Kind> slot;
    TeamState<Kind>* saved;
    std::byte* workspace;
    std::uint64_t deadline;
  } own{slots[in_grid], slots + in_grid,
        kMemory == Memory::kShared ? shared + in_block * bytes : home,
        Simt::nanoseconds() + launch.nanoseconds};
  TeamState<Kind>& slot = own.slot;
  if (kMemory == Memory::kShared && slot.busy) copy_words(team, own.workspace, home, bytes);
  for (bool in_time = true; in_time;) {
    if (!slot.busy) {
      slot.item =
          team.from_one([&]() SORTIE_LAMBDA { return Team::claim(&launch.counters->taken); });
      if (slot.item >= items_in<Kind>(launch.batch)) break;
      slot.state = {};
    }
    slot.busy =
        !kind.advance(team, item_of(kind, launch.batch, slot.item, own.workspace), slot.state);
    if (!slot.busy) team.once([&]() SORTIE_LAMBDA { Team::claim(&launch.counters->finished); });
    in_time =
        team.from_one([&]() SORTIE_LAMBDA { return Simt::nanoseconds() < own.deadline; }) != 0;
  }
  if (kMemory == Memory::kShared && slot.busy) copy_words(team, home, own.workspace, bytes);
  team.once([&]() SORTIE_LAMBDA { *own.saved = slot; });
}

/// Calls `run.operator()<memory>()` for the shape's choice.
template <class Kind, class Run>
auto with_shape(const LaunchShape& shape, const Run& run) {
  if constexpr (!LargeKernel<Kind>) {
    if (shape.memory == Memory::kShared) return run.template operator()<Memory::kShared>();
  }
  return run.template operator()<Memory::kGlobal>();
}

}  // namespace sortie::cuda
