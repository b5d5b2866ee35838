#include "host/campaign/executor_pool.hpp"

#include <utility>

#include "host/base/error.hpp"
#include "host/base/parallel.hpp"
#include "host/base/timer.hpp"
#include "host/study/effects.hpp"

namespace sortie {
namespace {

/// Once the run is to stop, it leaves the rest of the cases for the next run to check.
Plan largest_plan(const Study& study, unsigned threads, const ShouldStop& should_stop,
                  std::vector<CaseMemory>& memory) {
  constexpr double kLeastSeconds = 0.3;  // Enough to check all the cases of most studies.
  const Timer timer;
  using Largest = std::optional<Plan>;
  const auto keep_larger = [](Largest& largest, Largest plan) {
    if (plan && (!largest || plan->needs().workspace_bytes > largest->needs().workspace_bytes))
      largest = std::move(plan);
  };
  Largest of_all;
  in_ordered_runs(
      study.design().cases(), threads,
      [&](Indices cases) {
        Largest of_run;
        for (const std::size_t index : cases) {
          if (index > 0 && should_stop && should_stop() && timer.seconds() > kLeastSeconds) break;
          Plan plan = study.plan_for(index);
          memory[index] = {.workspace_bytes = plan.needs().workspace_bytes,
                           .table_bytes = plan.tables.bytes().size(),
                           .shared_bytes = plan.shared.bytes().size(),
                           .shared_id = plan.shared.id,
                           .curve_samples = plan.needs().curve_samples,
                           .is_touched_as_needed = !plan.is_large()};
          keep_larger(of_run, std::move(plan));
        }
        return of_run;
      },
      [&](Largest plan) { keep_larger(of_all, std::move(plan)); });
  return std::move(of_all).value();
}

}  // namespace

ExecutorPool local_pool(const Study& study, const BackendOptions& options) {
  reading(study.source(), [&] { check_effects(study); });
  std::vector<CaseMemory> memory(study.design().cases());
  const Plan largest = largest_plan(study, options.cpu_threads(), options.should_stop, memory);
  Backend backend = choose_backend(options, study, largest);
  const std::size_t workers = backend.workers.size();
  return {.platform = backend.platform,
          .executors = local_executors(study, std::move(backend.workers), largest),
          .local_executors = workers,
          .memory = std::move(memory)};
}

}  // namespace sortie
