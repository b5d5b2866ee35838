#include "host/backend/gpu_worker.hpp"

#include <algorithm>
#include <chrono>
#include <utility>

#include "host/backend/launch_plan.hpp"

namespace sortie {
namespace {

/// A workstation's display watchdog kills a kernel that runs for seconds.
constexpr std::chrono::nanoseconds kLaunchTime = std::chrono::milliseconds(100);

class GpuWorker final : public Worker {
 public:
  GpuWorker(std::shared_ptr<Gpu> gpu, const GpuLimits& limits)
      : gpu_(std::move(gpu)), limits_(limits) {}

  [[nodiscard]] std::string name() const override { return gpu_->name(); }
  [[nodiscard]] double pace() const override { return 0.5; }

  /// Teams wait for the slowest at the end of a batch, so each should have several work items.
  [[nodiscard]] std::uint64_t least_missions(const Plan& plan) const override {
    return 4 * plan.missions_per_item() * plan_launch(plan, limits_, kMostMissions).shape.teams();
  }

  void fly(const Plan& plan, std::uint64_t seed, MissionRange missions,
           BatchResult& result) override {
    if (missions.count == 0) return;
    const LaunchPlan launch = plan_launch(plan, limits_, missions.count);
    const LaunchMemory memory = memory_for(plan, launch);
    gpu_->clear(memory.slots, memory.slot_bytes);
    gpu_->copy(memory.tables, plan.tables.bytes().data(), plan.tables.bytes().size());
    gpu_->copy(memory.shared_tables, plan.shared.bytes().data(), plan.shared.bytes().size());

    for (std::uint64_t flown = 0; flown < missions.count; flown += launch.batch_missions) {
      const Batch batch{.key = PhiloxKey(seed),
                        .first_mission = missions.first + flown,
                        .missions = static_cast<std::uint32_t>(
                            std::min<std::uint64_t>(launch.batch_missions, missions.count - flown)),
                        .tables = memory.tables,
                        .shared_tables = memory.shared_tables,
                        .metrics = memory.metrics,
                        .curves = memory.curves,
                        .stopwatch = &memory.counters->stopwatch};
      fly_batch(plan, launch.shape,
                {.batch = batch,
                 .counters = memory.counters,
                 .slots = memory.slots,
                 .workspaces = memory.workspaces,
                 .nanoseconds = kLaunchTime.count()},
                result);
      gpu_->reduce(batch, memory.scratch, result.tally);
      if (std::vector<double>* rows = result.rows) {
        const std::size_t values = batch.missions * plan.metrics();
        rows->resize(rows->size() + values);
        gpu_->copy(&(*rows)[rows->size() - values], batch.metrics, values * sizeof(double));
      }
    }
  }

 private:
  /// The block only grows: allocating stalls every stream of the device.
  LaunchMemory memory_for(const Plan& plan, const LaunchPlan& launch) {
    if (const std::size_t bytes = LaunchMemory::bytes_for(plan, launch); bytes > bytes_) {
      bytes_ = 0;
      block_.reset();
      block_ = gpu_->allocate(bytes);
      bytes_ = bytes;
    }
    Arena arena(block_.get());
    return {arena, plan, launch};
  }

  void fly_batch(const Plan& plan, const cuda::LaunchShape& shape, const cuda::Launch& arguments,
                 BatchResult& result) {
    const std::uint32_t missions = arguments.batch.missions;
    cuda::LaunchCounters counters;
    while (std::cmp_less(counters.finished, plan.items_for(missions))) {
      result.abandon_if_told();
      // Idle teams ask once in every launch, which must not run the counter up without end.
      counters.taken = std::min(counters.taken, static_cast<std::int32_t>(missions));
      gpu_->copy(arguments.counters, &counters, sizeof counters);
      gpu_->launch(plan.kernel, shape, arguments);
      gpu_->copy(&counters, arguments.counters, sizeof counters);
    }
    counters.stopwatch.report(&result.stopwatch);
  }

  std::shared_ptr<Gpu> gpu_;
  GpuLimits limits_;
  DeviceMemory block_;
  std::size_t bytes_ = 0;
};

}  // namespace

std::unique_ptr<Worker> gpu_worker(std::shared_ptr<Gpu> gpu, const GpuLimits& limits) {
  return std::make_unique<GpuWorker>(std::move(gpu), limits);
}

}  // namespace sortie
