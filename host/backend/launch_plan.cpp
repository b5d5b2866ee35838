#include "host/backend/launch_plan.hpp"

#include <algorithm>

#include "host/base/error.hpp"

namespace sortie {
namespace {

using cuda::Memory;

constexpr std::size_t kSharedGranule = 256;
constexpr std::size_t kMostBatchBytes = std::size_t{1} << 30;

cuda::LaunchShape full_shape(const KernelType& type, std::size_t workspace_bytes,
                             const GpuLimits& limits) {
  constexpr int kMostBlocks = cuda::kBlocksPerMultiprocessor;
  const std::size_t shared = cuda::kTeamsPerBlock * workspace_bytes;
  const std::size_t occupied = (shared + limits.shared_reserved_per_block + kSharedGranule - 1) /
                               kSharedGranule * kSharedGranule;
  const int fitting = shared > limits.shared_per_block
                          ? 0
                          : static_cast<int>(limits.shared_per_multiprocessor / occupied);

  // Shared memory is given up once it would leave more than half of the threads idle.
  if (type.is_large || 2 * fitting < kMostBlocks) {
    return {.memory = Memory::kGlobal,
            .blocks = kMostBlocks * limits.multiprocessors,
            .workspace_bytes = workspace_bytes};
  }
  return {.memory = Memory::kShared,
          .blocks = std::min(fitting, kMostBlocks) * limits.multiprocessors,
          .workspace_bytes = workspace_bytes};
}

/// Half of the free memory is for workspaces and a quarter for outcomes. The rest is left for
/// tables, Thrust and the display.
cuda::LaunchShape shape_for(const KernelType& type, std::size_t workspace_bytes,
                            const GpuLimits& limits) {
  cuda::LaunchShape shape = full_shape(type, workspace_bytes, limits);
  const std::size_t of_block = cuda::kTeamsPerBlock * workspace_bytes;
  shape.blocks =
      static_cast<int>(std::min<std::size_t>(shape.blocks, limits.free_memory / 2 / of_block));
  if (shape.blocks == 0) {
    throw InputError(
        "this scenario needs {} MB on the GPU, which has {} MB free; use --backend cpu or a "
        "smaller world",
        2 * of_block >> 20, limits.free_memory >> 20);
  }
  return shape;
}

std::size_t outcome_bytes(const BatchSize& size) {
  Arena arena;
  [[maybe_unused]] const ReductionScratch measured(arena, size);
  return arena.used() + size.cases * (size.rows * size.metrics * sizeof(double) +
                                      size.curve_words() * sizeof(CurveSample));
}

BatchSize batch_for(const Job& job, const GpuLimits& limits) {
  BatchSize size{.cases = job.cases.size(),
                 .metrics = job.metrics(),
                 .ranges = 0,
                 .is_paired = job.is_paired,
                 .sums_curves = job.cases.front().plan->needs().sums_curves};
  for (const Job::Case& each : job.cases)
    size.curve_samples =
        std::max<std::size_t>(size.curve_samples, each.plan->needs().curve_samples);
  for (const Missions& part : job.parts) size.ranges += part.size();

  // Batches are of one size, so that the last does not leave the device idle.
  const std::uint64_t missions = count_of(job.parts);
  const std::size_t room = std::min(limits.free_memory / 4, kMostBatchBytes);
  size.rows = missions;
  while (size.rows > 1 && outcome_bytes(size) > room) {
    size.rows = (size.rows + 1) / 2;
    size.ranges = std::min(size.ranges, size.rows);
  }
  return size;
}

}  // namespace

LaunchPlan plan_launch(const Job& job, const GpuLimits& limits) {
  LaunchPlan launch{.groups = {}, .batch = batch_for(job, limits)};
  const auto type_of = [&](const LaunchGroup& group) {
    return &job.cases[group.cases.front()].plan->kernel.type();
  };
  for (std::size_t place = 0; place < job.cases.size(); ++place) {
    const Plan& plan = *job.cases[place].plan;
    auto group = std::ranges::find(launch.groups, &plan.kernel.type(), type_of);
    if (group == launch.groups.end()) group = launch.groups.emplace(group);
    group->cases.push_back(place);
    group->shape.workspace_bytes =
        std::max(group->shape.workspace_bytes, plan.needs().workspace_bytes);
  }
  for (LaunchGroup& group : launch.groups) {
    group.shape = shape_for(*type_of(group), group.shape.workspace_bytes, limits);
    const std::size_t items =
        group.cases.size() * job.cases.front().plan->items_for(launch.batch.rows);
    group.shape.blocks = static_cast<int>(std::min<std::size_t>(
        group.shape.blocks, (items + cuda::kTeamsPerBlock - 1) / cuda::kTeamsPerBlock));
  }
  return launch;
}

int resident_teams(const Plan& plan, const GpuLimits& limits) {
  return shape_for(plan.kernel.type(), plan.needs().workspace_bytes, limits).teams();
}

namespace {

/// The groups are launched one after the other, so they can use the same memory.
template <class BytesEach>
std::size_t bytes_of_teams(const LaunchPlan& launch, const BytesEach& bytes_each) {
  std::size_t most = 0;
  for (const LaunchGroup& group : launch.groups)
    most = std::max(most, group.shape.teams() * bytes_each(group));
  return most;
}

}  // namespace

LaunchMemory::LaunchMemory(Arena& arena, const Job& job, const LaunchPlan& launch)
    : counters(arena.take<cuda::LaunchCounters>(1)),
      runs(arena.take<cuda::Run>(launch.batch.ranges)),
      slot_bytes(bytes_of_teams(
          launch,
          [&](const LaunchGroup& group) {
            return job.cases[group.cases.front()].plan->kernel.type().team_state_bytes;
          })),
      slots(arena.take<std::byte>(slot_bytes)),
      workspaces(arena.take<std::byte>(bytes_of_teams(
          launch, [](const LaunchGroup& group) { return group.shape.workspace_bytes; }))),
      metrics(arena.take<double>(launch.batch.cases * launch.batch.rows * launch.batch.metrics)),
      curves(arena.take<CurveSample>(launch.batch.cases * launch.batch.curve_words())),
      scratch(arena, launch.batch) {
  for (const Job::Case& each : job.cases) {
    for (const std::span<const std::byte> bytes :
         {std::span(each.plan->tables.bytes()), each.plan->shared.bytes()}) {
      if (!tables.contains(bytes.data()))
        tables[bytes.data()] = {arena.take<std::byte>(bytes.size()), bytes.size()};
    }
  }
}

cuda::Launch::Case LaunchMemory::case_of(const Plan& plan, double* own_metrics,
                                         CurveSample* own_curves) const {
  return {.tables = tables.at(plan.tables.bytes().data()).data(),
          .shared_tables = tables.at(plan.shared.bytes().data()).data(),
          .metrics = own_metrics,
          .curves = own_curves};
}

std::size_t LaunchMemory::bytes_for(const Job& job, const LaunchPlan& launch) {
  Arena arena;
  [[maybe_unused]] const LaunchMemory measured(arena, job, launch);
  return arena.used();
}

}  // namespace sortie
