#include "host/campaign/roster.hpp"

#include <utility>

#include "host/parallel.hpp"

namespace sortie {
namespace {

Plan largest_plan(const Study& study, unsigned threads) {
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
        for (const std::size_t index : cases) keep_larger(of_run, study.plan_for(index));
        return std::move(of_run).value();
      },
      [&](Plan plan) { keep_larger(of_all, std::move(plan)); });
  return std::move(of_all).value();
}

}  // namespace

Roster local_roster(const Study& study, const BackendOptions& options) {
  const Plan largest = largest_plan(study, options.cpu_threads());
  Backend backend = choose_backend(options, study, largest);
  return {.platform = backend.platform,
          .fliers = local_fliers(study, std::move(backend.workers)),
          .workspace_bytes = largest.needs().workspace_bytes};
}

}  // namespace sortie
