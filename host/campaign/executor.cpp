#include "host/campaign/executor.hpp"

#include <algorithm>
#include <mutex>
#include <ranges>
#include <span>
#include <utility>

#include "host/base/cache.hpp"
#include "host/campaign/sample_points.hpp"
#include "host/results/record_rows.hpp"

namespace sortie {
namespace {

/// Each case's plan, for as long as any executor holds it.
class SharedPlans {
 public:
  SharedPlans(const Study& study, ReadyPlans ready)
      : study_(study), plans_(study.design().cases()), ready_(std::move(ready)) {
    std::ranges::copy(ready_, plans_.begin());
  }

  std::shared_ptr<const Plan> get(std::size_t index, const Round& round) {
    if (study_.questions().solve) return get_at_value(index, round);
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
  std::shared_ptr<const Plan> get_at_value(std::size_t index, const Round& round) {
    return at_values_.get({index, round.solved_value},
                          [&] { return study_.plan_for(index, study_.changes_in(round)); });
  }

  const Study& study_;
  std::mutex mutex_;
  std::vector<std::weak_ptr<const Plan>> plans_;
  ReadyPlans ready_;
  Cache<std::pair<std::size_t, double>, Plan> at_values_{1};
};

class LocalExecutor final : public Executor {
 public:
  LocalExecutor(const Study& study, std::unique_ptr<Worker> worker,
                std::shared_ptr<SharedPlans> plans, const Plan& largest)
      : study_(study),
        worker_(std::move(worker)),
        plans_(std::move(plans)),
        traits_(worker_->traits(largest)) {
    if (study.is_sampled()) traits_.least_missions = 1;  // Its tasks count sample points.
  }

  [[nodiscard]] const WorkerTraits& traits() const override { return traits_; }

  Outcome fly(const Task& task, const ShouldStop& should_stop) override {
    if (study_.is_sampled()) return fly_sample_points(study_, task, *worker_, should_stop);
    const auto held_so_far = std::exchange(held_, {});  // The next task mostly has the same cases.
    Job job{.seed = task.round.seed,
            .cases = {},
            .parts = task.parts,
            .is_paired = task.baseline.has_value(),
            .kept_rows = task.records ? count_of(task.parts) : 0,
            .should_stop = should_stop};
    for (const std::size_t index : task.flown_cases())
      job.cases.push_back(
          {.plan = held_.emplace_back(plans_->get(index, task.round)).get(), .index = index});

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

std::vector<std::size_t> Task::flown_cases() const {
  std::vector<std::size_t> flown = cases;
  if (baseline && *baseline != cases.front()) flown.insert(flown.begin(), *baseline);
  return flown;
}

Executors local_executors(const Study& study, Workers workers, const Plan& largest,
                          ReadyPlans ready) {
  const auto plans = std::make_shared<SharedPlans>(study, std::move(ready));
  Executors executors;
  for (auto& worker : workers)
    executors.push_back(std::make_unique<LocalExecutor>(study, std::move(worker), plans, largest));
  return executors;
}

}  // namespace sortie
