#include "host/backend/gpu_worker.hpp"

#include <algorithm>
#include <utility>

#include "host/backend/reduction_scratch.hpp"

namespace sortie {
namespace {

/// A workstation's display watchdog kills a kernel that runs for seconds.
constexpr std::chrono::nanoseconds kLaunchTime = std::chrono::milliseconds(100);

std::size_t slot_bytes(const AnyKernel& kernel) {
  return std::visit([]<class Kind>(const Kind&) { return sizeof(cuda::Slot<Kind>); }, kernel);
}

class GpuWorker final : public Worker {
 public:
  GpuWorker(const Plan& plan, std::shared_ptr<Gpu> gpu, const LaunchPlan& launch)
      : plan_(plan),
        gpu_(std::move(gpu)),
        launch_(launch),
        tables_(gpu_->allocate(plan.tables.bytes().size())),
        counters_(gpu_->allocate(sizeof(cuda::Counters))),
        slots_(gpu_->allocate(launch.shape.teams() * slot_bytes(plan.kernel))),
        workspaces_(gpu_->allocate(launch.shape.teams() * plan.needs().workspace_bytes)),
        metrics_(gpu_->allocate(sizeof(double) * launch.batch_missions * plan.metrics())),
        curves_(gpu_->allocate(sizeof(CurveSample) * launch.batch_missions *
                               plan.needs().curve_samples)),
        scratch_(gpu_->allocate(
            ReductionScratch(launch.batch_missions, plan.needs().curve_samples).bytes)) {
    gpu_->copy(tables_.get(), plan.tables.bytes().data(), plan.tables.bytes().size());
  }

  /// Teams wait for the slowest at the end of a batch, so each should have several flights.
  [[nodiscard]] Appetite appetite() const override {
    return {.least_missions = 8 * plan_.missions_per_flight() * launch_.shape.teams(),
            .time = std::chrono::milliseconds(500)};
  }

  void fly(std::uint64_t seed, MissionRange missions, Tally& tally,
           std::vector<double>* records) override {
    for (std::uint64_t flown = 0; flown < missions.count; flown += launch_.batch_missions) {
      const Batch batch{.key = PhiloxKey(seed),
                        .first_mission = missions.first + flown,
                        .missions = static_cast<std::uint32_t>(std::min<std::uint64_t>(
                            launch_.batch_missions, missions.count - flown)),
                        .tables = tables_.get(),
                        .metrics = reinterpret_cast<double*>(metrics_.get()),
                        .curves = reinterpret_cast<CurveSample*>(curves_.get()),
                        .stopwatch = &device_counters()->stopwatch};
      fly_batch(batch);
      gpu_->reduce(batch, scratch_.get(), tally);
      if (records != nullptr) {
        const std::size_t values = batch.missions * plan_.metrics();
        records->resize(records->size() + values);
        gpu_->copy(&(*records)[records->size() - values], batch.metrics, values * sizeof(double));
      }
    }
  }

 private:
  /// An address on the device.
  [[nodiscard]] cuda::Counters* device_counters() const {
    return reinterpret_cast<cuda::Counters*>(counters_.get());
  }

  void fly_batch(const Batch& batch) {
    const cuda::Launch arguments{.batch = batch,
                                 .counters = device_counters(),
                                 .slots = slots_.get(),
                                 .workspaces = workspaces_.get(),
                                 .nanoseconds = kLaunchTime.count()};
    cuda::Counters counters;
    while (std::cmp_less(counters.finished, plan_.flights_for(batch.missions))) {
      // Idle teams ask once in every launch, which must not run the counter up without end.
      counters.taken = std::min(counters.taken, static_cast<std::int32_t>(batch.missions));
      gpu_->copy(arguments.counters, &counters, sizeof counters);
      gpu_->launch(plan_.kernel, launch_.shape, arguments);
      gpu_->copy(&counters, arguments.counters, sizeof counters);
    }
    counters.stopwatch.report(&stopwatch_);
  }

  const Plan& plan_;
  std::shared_ptr<Gpu> gpu_;
  LaunchPlan launch_;
  DeviceMemory tables_, counters_, slots_, workspaces_, metrics_, curves_, scratch_;
};

}  // namespace

std::unique_ptr<Worker> gpu_worker(const Plan& plan, std::shared_ptr<Gpu> gpu,
                                   const LaunchPlan& launch) {
  return std::make_unique<GpuWorker>(plan, std::move(gpu), launch);
}

}  // namespace sortie
