#include "host/campaign/executor_pool.hpp"

#include <utility>

#include "host/base/error.hpp"
#include "host/base/parallel.hpp"
#include "host/base/timer.hpp"
#include "host/study/effects.hpp"

namespace sortie {
namespace {

/// So that most contradictions show before anything is flown, and not at some later sample point.
void check_extremes(const Study& study, std::size_t index) {
  if (study.questions().resolved.empty()) return;
  for (const Key& key : study.kind().keys) {
    for (const Json& value : study.questions().values_of(key.name))
      std::ignore = study.plan_for(index, {{key.name, value}});
  }
}

/// Once the run is to stop, it leaves the rest of the cases for the next run to check.
Plan largest_plan(const Study& study, unsigned threads, const ShouldStop& should_stop,
                  std::vector<CaseMemory>& memory, ReadyPlans& ready) {
  constexpr double kLeastSeconds = 0.3;  // Enough to check all the cases of most studies.
  // Small plans are kept for the flight, and not made twice.
  const std::size_t most_kept_bytes = (std::size_t{32} << 20) / study.design().cases();
  const bool flies_these = !study.is_sampled() && !study.questions().solve;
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
          check_extremes(study, index);
          Plan plan = study.plan_for(index);
          memory[index] = {.workspace_bytes = plan.needs().workspace_bytes,
                           .table_bytes = plan.tables.bytes().size(),
                           .shared_bytes = plan.shared.bytes().size(),
                           .shared_id = plan.shared.id,
                           .curve_samples = plan.needs().curve_samples,
                           .is_touched_as_needed = !plan.is_large()};
          if (flies_these &&
              plan.tables.bytes().size() + plan.shared.bytes().size() <= most_kept_bytes)
            ready[index] = std::make_shared<const Plan>(plan);
          keep_larger(of_run, std::move(plan));
        }
        return of_run;
      },
      [&](Largest plan) { keep_larger(of_all, std::move(plan)); });
  return std::move(of_all).value();
}

}  // namespace

ExecutorPool local_pool(const Study& study, BackendOptions options) {
  if (study.kind().planning == MissionKind::Planning::kAtEveryStep &&
      study.resolved().contains("planners")) {
    if (options.backend == "cuda" || !options.devices.empty())
      throw InputError(
          "a planner of your own is flown on the CPU; leave out the backend and the devices");
    if (options.backend == "auto") options.backend = "cpu";
  }
  reading(study.source(), [&] { check_effects(study); });
  std::vector<CaseMemory> memory(study.design().cases());
  ReadyPlans ready(study.design().cases());
  const Plan largest =
      largest_plan(study, options.cpu_threads(), options.should_stop, memory, ready);
  Backend backend = choose_backend(options, study, largest);
  const std::size_t workers = backend.workers.size();
  return {
      .platform = backend.platform,
      .executors = local_executors(study, std::move(backend.workers), largest, std::move(ready)),
      .local_executors = workers,
      .memory = std::move(memory)};
}

}  // namespace sortie
