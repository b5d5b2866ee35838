#include "host/backend/launch_plan.hpp"

#include <algorithm>

#include "host/base/error.hpp"

namespace sortie {
namespace {

using cuda::Memory;

constexpr std::size_t kSharedGranule = 256;
constexpr std::size_t kMostBatchBytes = std::size_t{1} << 30;

cuda::LaunchShape shape_for(const Plan& plan, const GpuLimits& limits) {
  const int most_blocks = cuda::blocks_per_multiprocessor(plan.is_large());
  const std::size_t shared = cuda::kTeamsPerBlock * plan.needs().workspace_bytes;
  const std::size_t occupied = (shared + limits.shared_reserved_per_block + kSharedGranule - 1) /
                               kSharedGranule * kSharedGranule;
  const int fitting = shared > limits.shared_per_block
                          ? 0
                          : static_cast<int>(limits.shared_per_multiprocessor / occupied);

  // Shared memory is given up once it would leave more than half of the threads idle.
  if (plan.is_large() || 2 * fitting < most_blocks) {
    return {.memory = Memory::kGlobal,
            .blocks = most_blocks * limits.multiprocessors,
            .shared_bytes = 0};
  }
  return {.memory = Memory::kShared,
          .blocks = std::min(fitting, most_blocks) * limits.multiprocessors,
          .shared_bytes = shared};
}

}  // namespace

LaunchPlan plan_launch(const Plan& plan, const GpuLimits& limits, std::uint64_t missions) {
  const Needs needs = plan.needs();
  cuda::LaunchShape shape = shape_for(plan, limits);

  // Half of the free memory is for workspaces and a quarter for outcomes. The rest is left for
  // Thrust and the display.
  const std::size_t teams = cuda::kTeamsPerBlock;
  const std::size_t affordable = limits.free_memory / 2 / (teams * needs.workspace_bytes);
  if (affordable == 0) {
    throw InputError(
        "this scenario needs {} MB on the GPU, which has {} MB free; use --backend cpu or a "
        "smaller world",
        2 * teams * needs.workspace_bytes >> 20, limits.free_memory >> 20);
  }
  const std::size_t useful = (plan.items_for(missions) + teams - 1) / teams;
  shape.blocks =
      static_cast<int>(std::min({static_cast<std::size_t>(shape.blocks), affordable, useful}));

  constexpr std::size_t kChunk = ReductionScratch::kRowsPerChunk;
  const std::size_t chunk_bytes =
      LaunchMemory::bytes_for(plan, {.shape = {}, .batch_missions = kChunk}) -
      LaunchMemory::bytes_for(plan, {});
  const std::size_t chunks =
      std::max<std::size_t>(std::min(limits.free_memory / 4, kMostBatchBytes) / chunk_bytes, 1);
  return {.shape = shape,
          .batch_missions =
              static_cast<std::uint32_t>(std::min<std::uint64_t>(chunks * kChunk, missions))};
}

LaunchMemory::LaunchMemory(Arena& arena, const Plan& plan, const LaunchPlan& launch)
    : counters(arena.take<cuda::LaunchCounters>(1)),
      slot_bytes(launch.shape.teams() * plan.kernel.type().team_state_bytes),
      slots(arena.take<std::byte>(slot_bytes)),
      tables(arena.take<std::byte>(plan.tables.bytes().size())),
      shared_tables(arena.take<std::byte>(plan.shared.bytes().size())),
      workspaces(arena.take<std::byte>(launch.shape.teams() * plan.needs().workspace_bytes)),
      metrics(arena.take<double>(launch.batch_missions * plan.metrics())),
      curves(arena.take<CurveSample>(std::int64_t{launch.batch_missions} *
                                     plan.needs().curve_samples)),
      scratch(arena, launch.batch_missions, plan.metrics(), plan.needs().curve_samples) {}

std::size_t LaunchMemory::bytes_for(const Plan& plan, const LaunchPlan& launch) {
  Arena arena;
  [[maybe_unused]] const LaunchMemory measured(arena, plan, launch);
  return arena.used();
}

}  // namespace sortie
