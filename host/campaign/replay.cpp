#include "host/campaign/replay.hpp"

#include <cmath>
#include <vector>

#include "host/backend/cpu.hpp"
#include "host/base/error.hpp"
#include "host/report/page.hpp"
#include "host/report/report_data.hpp"
#include "host/results/folder.hpp"
#include "host/results/json_layout.hpp"
#include "host/results/own_files.hpp"

namespace sortie {
namespace {

Json metrics_of(const Study& study, const Plan& plan, std::uint64_t mission) {
  std::vector<double> row;
  BatchResult result(plan, &row);
  cpu_worker(instruction_set(""))->fly(plan, study.seed(), {.first = mission, .count = 1}, result);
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
  const Study study = identity.open();
  if (identity.model_version != study.kind().model_version) {
    throw InputError(
        "{}: its model_version is {}, and this Sortie would fly other missions; use the version "
        "that wrote it",
        folder.string(), identity.model_version);
  }
  if (case_index >= study.design().cases())
    throw InputError("--case is {}; give an index from 0 to {}", case_index,
                     study.design().cases() - 1);
  if (mission >= study.missions())
    throw InputError("--mission is {}; give a number from 0 to {}", mission, study.missions() - 1);

  const Case each = study.case_at(case_index);
  const Replay replay{.metrics = metrics_of(study, study.plan_for(case_index), mission),
                      .page = folder / fmt::format("replay-{}-{}.html", case_index, mission)};
  check_replaceable(replay.page);
  Json record{{"format", kFormat},
              {"model_version", identity.model_version},
              {"kind", study.kind().name},
              {"study", study.name()},
              {"seed", study.seed()},
              {"case", case_index},
              {"name", each.name},
              {"mission", mission},
              {"scenario", each.scenario.nested()},
              {"metrics", replay.metrics}};
  record["trace"] =
      study.kind().trace({.scenario = each.scenario, .seed = study.seed(), .mission = mission});
  PendingFile file(std::filesystem::path(replay.page).replace_extension(".json"));
  file.write(laid_out(record, 3) + "\n");
  file.publish();

  record["seed"] = std::to_string(study.seed());  // A page's numbers hold only 53 bits.
  record["about"] = describe_metrics(study.kind().metrics);
  write_page(replay.page, "replay", record);
  return replay;
}

}  // namespace sortie
