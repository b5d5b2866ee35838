#include "host/campaign/replay.hpp"

#include <cmath>
#include <vector>

#include "host/backend/cpu.hpp"
#include "host/error.hpp"
#include "host/results/folder.hpp"
#include "host/results/json_layout.hpp"

namespace sortie {
namespace {

Json metrics_of(const Study& study, const Plan& plan, std::uint64_t mission) {
  std::vector<double> row;
  Yield yield(plan, &row);
  cpu_worker(instruction_set(""))->fly(plan, study.seed(), {.first = mission, .count = 1}, yield);
  Json metrics;
  for (const MetricInfo& metric : study.kind().metrics) {
    metrics[metric.name] = std::isnan(row[metric.column]) ? Json() : Json(row[metric.column]);
  }
  return metrics;
}

}  // namespace

Replay replay_mission(const std::filesystem::path& folder, std::uint64_t case_index,
                      std::uint64_t mission) {
  const Identity identity = read_results(folder).identity;
  if (identity.model_version != kModelVersion) {
    throw InputError(
        "{}: its model_version is {}, and this Sortie would fly other missions; use the version "
        "that wrote it",
        folder.string(), identity.model_version);
  }
  const Study study(identity.study);
  if (case_index >= study.design().cases())
    throw InputError("--case is {}; give an index from 0 to {}", case_index,
                     study.design().cases() - 1);
  if (mission >= study.missions())
    throw InputError("--mission is {}; give a number from 0 to {}", mission, study.missions() - 1);

  const Case each = study.case_at(case_index);
  const Plan plan = study.plan_for(case_index);
  const Replay replay{.metrics = metrics_of(study, plan, mission),
                      .trace_file = folder / fmt::format("replay-{}-{}.json", case_index, mission)};
  PendingFile file(replay.trace_file);
  file.write(laid_out({{"format", kFormat},
                       {"model_version", kModelVersion},
                       {"kind", study.kind().name},
                       {"seed", study.seed()},
                       {"case", case_index},
                       {"name", each.name},
                       {"mission", mission},
                       {"scenario", each.scenario.nested()},
                       {"metrics", replay.metrics},
                       {"trace", study.kind().trace(plan, study.seed(), mission)}},
                      3) +
             "\n");
  file.publish();
  return replay;
}

}  // namespace sortie
