#include "host/backend/self_check.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <mutex>
#include <set>
#include <tuple>
#include <utility>
#include <vector>

#include "host/backend/cpu.hpp"
#include "host/backend/gpu_worker.hpp"
#include "host/backend/launch_plan.hpp"
#include "host/base/timer.hpp"

namespace sortie {
namespace {

/// What the streams of one GPU share.
class SelfCheck {
 public:
  SelfCheck(const MissionKind& kind, std::uint64_t missions, const GpuLimits& limits)
      : kind_(kind), missions_(missions), limits_(limits) {}

  void vouch_for(Worker& worker, const Plan& plan, std::uint64_t seed,
                 const ShouldStop& should_stop) {
    const cuda::LaunchShape shape = plan_launch(plan, limits_, missions_).shape;
    const std::scoped_lock lock(mutex_);
    const std::tuple program{&plan.kernel.type(), shape.memory};
    if (sound_.contains(program)) return;
    if (const auto difference = first_difference(
            kind_, plan, seed, missions_, *cpu_worker(instruction_set("")), worker, should_stop)) {
      throw SelfCheckError(
          fmt::format("the self-check failed: on {}, {}. Use --backend cpu, and please report this",
                      worker.name(), *difference));
    }
    sound_.insert(program);
  }

 private:
  const MissionKind& kind_;
  std::uint64_t missions_;
  GpuLimits limits_;
  std::mutex mutex_;
  std::set<std::tuple<const KernelType*, cuda::Memory>> sound_;
};

class CheckedWorker final : public Worker {
 public:
  CheckedWorker(std::unique_ptr<Worker> worker, std::shared_ptr<SelfCheck> check)
      : worker_(std::move(worker)), check_(std::move(check)) {}

  [[nodiscard]] std::string name() const override { return worker_->name(); }
  [[nodiscard]] double pace() const override { return worker_->pace(); }
  [[nodiscard]] std::uint64_t least_missions(const Plan& plan) const override {
    return worker_->least_missions(plan);
  }

  void fly(const Plan& plan, std::uint64_t seed, MissionRange missions,
           BatchResult& result) override {
    check_->vouch_for(*worker_, plan, seed, result.should_stop);
    worker_->fly(plan, seed, missions, result);
  }

 private:
  std::unique_ptr<Worker> worker_;
  std::shared_ptr<SelfCheck> check_;
};

}  // namespace

std::optional<std::string> first_difference(const MissionKind& kind, const Plan& plan,
                                            std::uint64_t seed, std::uint64_t missions,
                                            Worker& trusted, Worker& checked,
                                            const ShouldStop& should_stop) {
  constexpr std::uint64_t kMostItems = 64;
  constexpr double kMostSeconds = 0.2;
  const Timer timer;
  const std::uint64_t most = std::min(missions, kMostItems * plan.missions_per_item());
  std::vector<double> expected_rows;
  BatchResult expected(plan, &expected_rows);
  expected.should_stop = should_stop;
  const std::uint64_t& flown = expected.tally.missions;
  do {
    trusted.fly(plan, seed,
                {.first = flown, .count = std::min(plan.missions_per_item(), most - flown)},
                expected);
  } while (flown < most && timer.seconds() < kMostSeconds);

  std::vector<double> rows;
  BatchResult actual(plan, &rows);
  actual.should_stop = should_stop;
  checked.fly(plan, seed, {.first = 0, .count = flown}, actual);

  for (std::uint64_t mission = 0; mission < flown; ++mission) {
    for (const MetricInfo& metric : kind.metrics) {
      const std::size_t index = mission * plan.metrics() + metric.column;
      if (rows[index] == expected_rows[index]) continue;
      if (std::isnan(rows[index]) && std::isnan(expected_rows[index])) continue;
      return fmt::format("mission {} of seed {} has {} = {} instead of {}", mission, seed,
                         metric.name, rows[index], expected_rows[index]);
    }
  }
  if (actual.tally != expected.tally)
    return fmt::format("the sums of {} missions of seed {} differ", flown, seed);
  return std::nullopt;
}

Workers checked_gpu_workers(const std::shared_ptr<Gpu>& gpu, std::size_t streams,
                            const MissionKind& kind, std::uint64_t missions) {
  GpuLimits limits = gpu->limits();
  limits.free_memory /= streams;
  const auto check = std::make_shared<SelfCheck>(kind, missions, limits);
  Workers workers;
  for (std::size_t stream = 0; stream < streams; ++stream) {
    workers.push_back(std::make_unique<CheckedWorker>(
        gpu_worker(stream == 0 ? gpu : gpu->another_stream(), limits), check));
  }
  return workers;
}

}  // namespace sortie
