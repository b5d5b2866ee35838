#include "host/campaign/executor.hpp"

#include <algorithm>
#include <mutex>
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

std::vector<Distribution> differences_of(const std::vector<double>& rows,
                                         const std::vector<double>& baseline, std::size_t columns) {
  std::vector<Distribution> differences(columns);
  for (std::size_t column = 0; column < columns; ++column) {
    for (std::size_t index = column; index < rows.size(); index += columns)
      differences[column].add(rows[index] - baseline[index]);
  }
  return differences;
}

class LocalExecutor final : public Executor {
 public:
  LocalExecutor(const Study& study, std::unique_ptr<Worker> worker,
                std::shared_ptr<SharedPlans> plans)
      : study_(study), worker_(std::move(worker)), plans_(std::move(plans)) {}

  [[nodiscard]] std::string name() const override { return worker_->name(); }
  [[nodiscard]] double pace() const override { return worker_->pace(); }

  Outcome fly(const Task& task, const ShouldStop& should_stop) override {
    const auto held_so_far = std::exchange(held_, {});  // The next task mostly has the same cases.
    Outcome outcome;
    const auto fly_case = [&](std::size_t index, std::vector<double>& rows) {
      const Plan& plan = *held_.emplace_back(plans_->get(index));
      rows.clear();
      BatchResult result(plan, task.baseline || task.records ? &rows : nullptr);
      result.should_stop = should_stop;
      worker_->fly(plan, study_.seed(), task.missions, result);
      result.stopwatch.report(&outcome.stopwatch);
      outcome.least_missions = std::max(outcome.least_missions, worker_->least_missions(plan));
      return std::move(result.tally);
    };

    if (task.baseline && *task.baseline != task.cases.front())
      fly_case(*task.baseline, baseline_rows_);
    for (const std::size_t index : task.cases) {
      const bool is_baseline = index == task.baseline;
      std::vector<double>& rows = is_baseline ? baseline_rows_ : rows_;
      Sums& sums = outcome.sums.emplace_back(Sums{.tally = fly_case(index, rows)});
      if (task.baseline && !is_baseline)
        sums.differences = differences_of(rows, baseline_rows_, sums.tally.metrics.size());
      if (task.records)
        outcome.records.push_back(record_rows(study_.kind(), index, task.missions.first, rows));
    }
    return outcome;
  }

 private:
  const Study& study_;
  std::unique_ptr<Worker> worker_;
  std::shared_ptr<SharedPlans> plans_;
  std::vector<std::shared_ptr<const Plan>> held_;
  std::vector<double> rows_, baseline_rows_;
};

}  // namespace

Executors local_executors(const Study& study, Workers workers) {
  const auto plans = std::make_shared<SharedPlans>(study);
  Executors executors;
  for (auto& worker : workers)
    executors.push_back(std::make_unique<LocalExecutor>(study, std::move(worker), plans));
  return executors;
}

}  // namespace sortie
