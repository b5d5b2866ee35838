#include "host/campaign/roster.hpp"

#include <utility>

#include "host/error.hpp"
#include "host/parallel.hpp"
#include "host/study/effects.hpp"

namespace sortie {
namespace {

Plan largest_plan(const Study& study, unsigned threads, std::vector<TableSizes>& tables) {
  using Largest = std::optional<Plan>;
  const auto keep_larger = [](Largest& largest, Plan plan) {
    if (!largest || plan.needs().workspace_bytes > largest->needs().workspace_bytes)
      largest = std::move(plan);
  };
  Largest of_all;
  in_ordered_runs(
      study.design().cases(), threads,
      [&](Indices cases) {
        Largest of_run;
        for (const std::size_t index : cases) {
          Plan plan = study.plan_for(index);
          tables[index] = {plan.tables.bytes().size(), plan.shared.bytes().size(), plan.shared.id};
          keep_larger(of_run, std::move(plan));
        }
        return std::move(of_run).value();
      },
      [&](Plan plan) { keep_larger(of_all, std::move(plan)); });
  return std::move(of_all).value();
}

}  // namespace

Roster local_roster(const Study& study, const BackendOptions& options) {
  reading(study.source(), [&] { check_effects(study); });
  std::vector<TableSizes> tables(study.design().cases());
  const Plan largest = largest_plan(study, options.cpu_threads(), tables);
  Backend backend = choose_backend(options, study, largest);
  const std::size_t workers = backend.workers.size();
  return {.platform = backend.platform,
          .fliers = local_fliers(study, std::move(backend.workers)),
          .local_fliers = workers,
          .workspace_bytes = largest.needs().workspace_bytes,
          .tables = std::move(tables)};
}

}  // namespace sortie
