#include "host/campaign/executor.hpp"

#include <algorithm>
#include <mutex>
#include <ranges>
#include <span>
#include <utility>

#include "host/results/record_rows.hpp"

namespace sortie {
namespace {

/// Each case's plan, for as long as any executor holds it.
class SharedPlans {
 public:
  explicit SharedPlans(const Study& study) : study_(study), plans_(study.design().cases()) {}

  std::shared_ptr<const Plan> get(std::size_t index) {
    std::unique_lock lock(mutex_);
    if (auto plan = plans_[index].lock()) return plan;
    lock.unlock();
    // Not make_shared, which would keep its memory for as long as the weak pointer.
    std::shared_ptr<const Plan> plan = std::make_unique<Plan>(study_.plan_for(index));
    lock.lock();
    plans_[index] = plan;
    return plan;
  }

 private:
  const Study& study_;
  std::mutex mutex_;
  std::vector<std::weak_ptr<const Plan>> plans_;
};

class LocalExecutor final : public Executor {
 public:
  LocalExecutor(const Study& study, std::unique_ptr<Worker> worker,
                std::shared_ptr<SharedPlans> plans, const Plan& largest)
      : study_(study),
        worker_(std::move(worker)),
        plans_(std::move(plans)),
        traits_(worker_->traits(largest)) {}

  [[nodiscard]] const WorkerTraits& traits() const override { return traits_; }

  Outcome fly(const Task& task, const ShouldStop& should_stop) override {
    const auto held_so_far = std::exchange(held_, {});  // The next task mostly has the same cases.
    Job job{.seed = study_.seed(),
            .cases = {},
            .parts = task.parts,
            .is_paired = task.baseline.has_value(),
            .kept_rows = task.records ? count_of(task.parts) : 0,
            .should_stop = should_stop};
    const auto add_case = [&](std::size_t index) {
      job.cases.push_back({.plan = held_.emplace_back(plans_->get(index)).get(), .index = index});
    };
    if (task.baseline && *task.baseline != task.cases.front()) add_case(*task.baseline);
    std::ranges::for_each(task.cases, add_case);

    JobResult result = worker_->fly(job);
    Outcome outcome{.parts = std::vector<PartOutcome>(task.parts.size()),
                    .stopwatch = result.stopwatch};
    for (auto [index, flown] :
         std::views::zip(task.cases, std::span(result.cases).last(task.cases.size()))) {
      std::span<const double> rows = flown.rows;
      for (auto [part, missions, sums] : std::views::zip(outcome.parts, task.parts, flown.parts)) {
        part.sums.push_back(std::move(sums));
        if (task.records) part.records.push_back(take_records(index, missions, rows));
      }
    }
    return outcome;
  }

 private:
  /// From the first of `rows`, which it drops.
  std::string take_records(std::size_t index, const Missions& missions,
                           std::span<const double>& rows) const {
    std::string text;
    for (const MissionRange& range : missions) {
      const std::size_t values = range.count * study_.kind().metrics.size();
      text += record_rows(study_.kind(), index, range.first, rows.first(values));
      rows = rows.subspan(values);
    }
    return text;
  }

  const Study& study_;
  std::unique_ptr<Worker> worker_;
  std::shared_ptr<SharedPlans> plans_;
  WorkerTraits traits_;
  std::vector<std::shared_ptr<const Plan>> held_;
};

}  // namespace

Executors local_executors(const Study& study, Workers workers, const Plan& largest) {
  const auto plans = std::make_shared<SharedPlans>(study);
  Executors executors;
  for (auto& worker : workers)
    executors.push_back(std::make_unique<LocalExecutor>(study, std::move(worker), plans, largest));
  return executors;
}

}  // namespace sortie
