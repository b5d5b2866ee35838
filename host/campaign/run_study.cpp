#include "host/campaign/run_study.hpp"

#include <chrono>
#include <optional>

#include "host/campaign/campaign.hpp"
#include "host/results/folder.hpp"
#include "host/results/records_csv.hpp"
#include "host/results/summary.hpp"
#include "host/version.hpp"

namespace sortie {
namespace {

Json describe_run(const Backend& backend, std::uint64_t missions,
                  std::chrono::duration<double> time) {
  const double rate = static_cast<double>(missions) / time.count();
  Json run{{"version", kVersion},
           {"backend", backend.name},
           {"hardware", backend.hardware},
           {"isa", backend.isa.empty() ? Json() : Json(backend.isa)},
           {"threads", backend.workers.size()},
           {"missions", missions},
           {"seconds", time.count()},
           {"missions_per_second", rate}};

  // The rate if the workers had done nothing but fit.
  Stopwatch spent;
  for (const auto& worker : backend.workers) worker->stopwatch().report(&spent);
  if (spent.fitting_ns > 0) {
    run["fits_per_second"] =
        rate * static_cast<double>(spent.flying_ns) / static_cast<double>(spent.fitting_ns);
  }
  return run;
}

}  // namespace

RunResult run_study(const Study& study, const Plan& plan, const RunOptions& options) {
  const Backend backend = choose_backend(options.backend, study, plan);
  const ResultsFolder folder(options.folder);
  const EarlierResults earlier =
      options.overwrite ? EarlierResults() : folder.earlier_results(study, options.records);
  if (earlier.complete) return {.summary = earlier.summary, .run = nullptr};

  // Opened before flying, so that a folder that cannot be written wastes no time.
  PendingFile summary_json(folder / kSummaryJson);
  PendingFile summary_csv(folder / kSummaryCsv);
  PendingFile curves_csv(folder / kCurvesCsv);
  PendingFile run_json(folder / kRunJson);
  std::optional<RecordsCsv> records;
  if (options.records || earlier.has_records) records.emplace(folder / kMissionsCsv, study.kind());

  if (options.on_start) options.on_start(backend);
  const auto start = std::chrono::steady_clock::now();
  const Tally tally = fly_campaign({.seed = study.seed(),
                                    .missions = {.first = 0, .count = study.missions()},
                                    .records = records ? &*records : nullptr,
                                    .progress = options.on_progress},
                                   plan, backend.workers);
  const Json run = describe_run(backend, tally.missions, std::chrono::steady_clock::now() - start);

  const Json summary = summarize(study, tally);
  summary_json.write(summary.dump(2) + "\n");
  summary_csv.write(summary_table(summary));
  curves_csv.write(curves_table(study.kind(), plan, tally));
  run_json.write(run.dump(2) + "\n");
  std::vector<PendingFile*> files{&summary_json, &summary_csv, &curves_csv, &run_json};
  if (records) files.push_back(&records->file());
  folder.replace_with(files);
  return {.summary = summary, .run = run};
}

}  // namespace sortie
