#include "host/campaign/run_study.hpp"

#include <optional>

#include "host/base/error.hpp"
#include "host/base/version.hpp"
#include "host/campaign/publish.hpp"
#include "host/results/records.hpp"

namespace sortie {
namespace {

Json describe_run(const ExecutorPool& pool, const RunStats& stats) {
  if (stats.missions == 0) return nullptr;
  const Platform& platform = pool.platform;
  const double rate = static_cast<double>(stats.missions) / stats.seconds;
  Json run{{"version", kVersion},
           {"backend", platform.name},
           {"hardware", platform.hardware},
           {"isa", platform.isa.empty() ? Json() : Json(platform.isa)},
           {"threads", pool.executors.size()},
           {"ranks", pool.ranks},
           {"missions", stats.missions},
           {"missions_on_gpus", stats.missions_on_gpus},
           {"seconds", stats.seconds},
           {"checkpoint_seconds", stats.checkpoint_seconds},
           {"missions_per_second", rate}};
  if (const auto [flying_ns, fitting_ns] = stats.stopwatch; fitting_ns > 0) {
    // The rate if the executors had done nothing but fit.
    run["fits_per_second"] =
        rate * static_cast<double>(flying_ns) / static_cast<double>(fitting_ns);
  }
  return run;
}

/// Shards of one study must not share a folder.
std::filesystem::path folder_for(const Study& study, const RunOptions& options) {
  if (!options.folder.empty()) return options.folder;
  const auto [index, count] = options.shard;
  return default_folder(study.name())
      .concat(count == 1 ? "" : fmt::format("-shard-{}-of-{}", index, count));
}

}  // namespace

RunResult run_study(const Study& study, ExecutorPool pool, const RunOptions& options) {
  const ResultsFolder folder(folder_for(study, options), study.input_paths());
  folder.check_campaign_files(study, options.records);
  if (options.overwrite) folder.clear();
  Checkpoint checkpoint =
      folder.starting_point(Identity::of(study, options.shard, options.records));
  const RecordSources records{.files = {folder / kMissionsCsv}, .spool = folder / kSpoolFolder};
  if (checkpoint.identity.records) {
    folder.check_campaign_files(study, /*records=*/true);
    reading((folder / kMissionsCsv).string(),
            [&] { check_records(record_counts(study, checkpoint.groups), records); });
  }
  CheckpointWriter writer(folder / kCheckpointFile, checkpoint);
  std::optional<RecordSpool> spool;
  if (checkpoint.identity.records) spool.emplace(folder / kSpoolFolder);

  Campaign campaign{.study = study, .shard = options.shard, .watchers = options.watchers};
  campaign.watchers.should_stop = [&] {
    return options.deadline.has_passed() ||
           (options.watchers.should_stop && options.watchers.should_stop());
  };
  if (spool)
    campaign.records = [&](std::size_t index, const std::string& rows) {
      spool->append(index, rows);
    };
  campaign.save = [&](const std::map<std::size_t, std::string>& groups) {
    if (spool) spool->sync();  // The sums must never claim a row that is not on the disk.
    writer.append(groups);
  };
  if (options.on_start) options.on_start();
  RunStats stats;
  try {
    stats = fly_campaign(campaign, pool.executors, checkpoint.groups);
  } catch (const PlannerFailed&) {
    publish_results(folder, study, std::move(checkpoint), {.records = records, .keeps_run = true});
    throw;
  }
  writer.compact(checkpoint);

  const Json run = describe_run(pool, stats);
  pool.executors.clear();  // The report flies a mission, in a world of its own.
  return {.folder = folder.path(),
          .answer = publish_results(folder, study, std::move(checkpoint),
                                    {.records = records,
                                     .run = run.is_null() ? read_run(folder.path()) : run,
                                     .keeps_run = run.is_null(),
                                     .threads = options.threads}),
          .run = run,
          .finished = stats.finished};
}

}  // namespace sortie
