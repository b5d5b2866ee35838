#include "host/backend/gpu_worker.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <future>
#include <map>
#include <utility>

#include "host/backend/launch_plan.hpp"

namespace sortie {
namespace {

/// A workstation's display watchdog kills a kernel that runs for seconds.
constexpr std::chrono::nanoseconds kLaunchTime = std::chrono::milliseconds(100);

/// Some of a job's missions, as the kernels and the reduction find them.
struct BatchLayout {
  std::vector<cuda::Run> runs;
  std::vector<Chunk> chunks;
  std::uint32_t rows = 0, items = 0;

  BatchLayout(const std::vector<Missions>& parts, std::uint32_t first_part, const Plan& plan) {
    for (std::uint32_t part = first_part; const Missions& missions : parts) {
      for (const MissionRange& range : missions) {
        const auto count = static_cast<std::uint32_t>(range.count);
        runs.push_back({.first_mission = range.first,
                        .missions = count,
                        .first_row = rows,
                        .first_item = items});
        for (std::uint32_t done = 0; done < count; done += Chunk::kMostRows)
          chunks.push_back({.first_mission = range.first + done,
                            .first_row = rows + done,
                            .rows = std::min(count - done, Chunk::kMostRows),
                            .part = part});
        rows += count;
        items += plan.items_for(count);
      }
      ++part;
    }
  }
};

/// One job on its way through a device.
class Flight {
 public:
  Flight(Gpu& gpu, const Job& job, const LaunchPlan& plan, const LaunchMemory& memory)
      : gpu_(gpu), job_(job), plan_(plan), memory_(memory), result_(job) {}

  JobResult fly() && {
    for (const auto& [on_host, copy] : memory_.tables) gpu_.copy(copy.data(), on_host, copy.size());
    std::uint64_t unkept = job_.kept_rows;
    for (std::vector<Missions> left = job_.parts; !left.empty();) {
      const auto first_part = static_cast<std::uint32_t>(job_.parts.size() - left.size());
      BatchLayout batch(take_first(left, plan_.batch.rows), first_part, *job_.cases.front().plan);
      gpu_.upload(memory_.runs, batch.runs);
      for (const LaunchGroup& group : plan_.groups) fly_group(group, batch);
      unkept -= keep_rows(std::min<std::uint64_t>(unkept, batch.rows));
      reduce(std::move(batch.chunks));
    }
    return std::move(result_);
  }

 private:
  [[nodiscard]] double* metrics_of(std::size_t place) const {
    return memory_.metrics + place * plan_.batch.rows * plan_.batch.metrics;
  }

  void fly_group(const LaunchGroup& group, const BatchLayout& batch) {
    std::vector<AnyKernel> kernels;
    cuda::Launch launch{.key = PhiloxKey(job_.seed),
                        .run_count = static_cast<int>(batch.runs.size()),
                        .items_each = batch.items,
                        .items = static_cast<std::uint32_t>(batch.items * group.cases.size())};
    for (const std::size_t place : group.cases) {
      const Plan& plan = *job_.cases[place].plan;
      launch.cases.at(kernels.size()) = memory_.case_of(
          plan, metrics_of(place), memory_.curves + place * plan_.batch.curve_words());
      kernels.push_back(plan.kernel);
    }
    fly_to_the_end(gpu_, kernels, group.shape, launch, memory_, job_).report(&result_.stopwatch);
  }

  std::uint64_t keep_rows(std::uint64_t count) {
    const std::size_t values = count * plan_.batch.metrics;
    for (std::size_t place = 0; place < job_.cases.size() && values > 0; ++place) {
      std::vector<double>& rows = result_.cases[place].rows;
      rows.resize(rows.size() + values);
      gpu_.copy(&rows[rows.size() - values], metrics_of(place), values * sizeof(double));
    }
    return count;
  }

  void reduce(std::vector<Chunk> chunks) {
    Reduction reduction{.size = plan_.batch,
                        .chunks = std::move(chunks),
                        .metrics = memory_.metrics,
                        .curves = memory_.curves,
                        .scratch = memory_.scratch,
                        .sums = {}};
    for (JobResult::Case& each : result_.cases) reduction.sums.emplace_back(each.parts);
    gpu_.reduce(reduction);
  }

  Gpu& gpu_;
  const Job& job_;
  const LaunchPlan& plan_;
  const LaunchMemory& memory_;
  JobResult result_;
};

class GpuWorker final : public Worker {
 public:
  GpuWorker(std::shared_ptr<Gpu> gpu, const GpuLimits& limits, GpuShare share, Warn warn)
      : gpu_(std::move(gpu)), limits_(limits), share_(share), warn_(std::move(warn)) {}

  /// Teams wait for the slowest at the end of a batch, so each should have several work items.
  [[nodiscard]] WorkerTraits traits(const Plan& plan) const override {
    constexpr std::uint64_t kItemsPerTeam = 4;
    const std::uint64_t teams =
        std::max<std::size_t>(resident_teams(plan, own_limits()) / share_.side_by_side, 1);
    return {.name = gpu_->name(),
            .is_gpu = true,
            .pace = 0.5,
            .least_missions = kItemsPerTeam * teams * plan.missions_per_item()};
  }

  JobResult fly(const Job& job) override {
    for (const Job::Case& each : job.cases) load(each.plan->kernel.type());
    const LaunchPlan plan = plan_launch(job, own_limits());
    return Flight(*gpu_, job, plan, memory_for(job, plan)).fly();
  }

 private:
  /// The driver takes its stacks from the free memory, for as many threads as the device can hold.
  [[nodiscard]] GpuLimits own_limits() const {
    std::size_t stacks = 0;
    for (const auto& [type, bytes] : stack_bytes_)
      stacks = std::max(stacks, bytes * limits_.most_threads);
    GpuLimits own = limits_;
    own.free_memory = (own.free_memory - std::min(stacks, own.free_memory)) / share_.streams;
    return own;
  }

  void load(const KernelType& type) {
    constexpr std::chrono::seconds kPatience(2);  // Native code loads far sooner.
    if (stack_bytes_.contains(&type)) return;
    auto loading = std::async(std::launch::async, [&] { return gpu_->load(type); });
    if (loading.wait_for(kPatience) == std::future_status::timeout && warn_) {
      warn_(fmt::format(
          "the driver is compiling the kernels for {}, which can take minutes, once. A package, or "
          "a build made on this machine, holds them ready",
          gpu_->name()));
    }
    stack_bytes_[&type] = loading.get();
  }

  /// The block only grows: allocating stalls every stream of the device.
  LaunchMemory memory_for(const Job& job, const LaunchPlan& launch) {
    if (const std::size_t bytes = LaunchMemory::bytes_for(job, launch); bytes > bytes_) {
      bytes_ = 0;
      block_.reset();
      block_ = gpu_->allocate(bytes);
      bytes_ = bytes;
    }
    Arena::remove_guards(block_.get(), bytes_);
    Arena arena(block_.get());
    return {arena, job, launch};
  }

  std::shared_ptr<Gpu> gpu_;
  GpuLimits limits_;
  GpuShare share_;
  Warn warn_;
  std::map<const KernelType*, std::size_t> stack_bytes_;  // Of a thread.
  DeviceMemory block_;
  std::size_t bytes_ = 0;
};

}  // namespace

Stopwatch fly_to_the_end(Gpu& gpu, std::span<const AnyKernel> kernels,
                         const cuda::LaunchShape& shape, cuda::Launch launch,
                         const LaunchMemory& memory, const Job& job) {
  launch.runs = memory.runs;
  launch.counters = memory.counters;
  launch.slots = memory.slots;
  launch.workspaces = memory.workspaces;
  launch.workspace_bytes = shape.workspace_bytes;
  launch.nanoseconds = kLaunchTime.count();
  gpu.clear(memory.slots, memory.slot_bytes);
  cuda::LaunchCounters counters;
  while (std::cmp_less(counters.finished, launch.items)) {
    job.abandon_if_told();
    // Idle teams ask once in every launch, which must not run the counter up without end.
    counters.taken = std::min(counters.taken, as_signed(launch.items));
    gpu.copy(memory.counters, &counters, sizeof counters);
    gpu.launch(kernels, shape, launch);
    gpu.copy(&counters, memory.counters, sizeof counters);
  }
  return counters.stopwatch;
}

std::unique_ptr<Worker> gpu_worker(std::shared_ptr<Gpu> gpu, const GpuLimits& limits,
                                   GpuShare share, Warn warn) {
  return std::make_unique<GpuWorker>(std::move(gpu), limits, share, std::move(warn));
}

}  // namespace sortie
