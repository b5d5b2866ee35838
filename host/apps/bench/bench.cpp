#include "host/apps/bench/bench.hpp"

#include <algorithm>
#include <cmath>

#include "host/apps/bench/measure.hpp"
#include "host/apps/bench/target.hpp"
#include "host/apps/bench/workloads.hpp"
#include "host/backend/cpu.hpp"
#include "host/backend/self_check.hpp"
#include "host/base/error.hpp"
#include "host/base/rounding.hpp"
#include "host/base/timer.hpp"
#include "host/base/version.hpp"
#include "host/config/json_text.hpp"
#include "host/report/page.hpp"
#include "host/results/folder.hpp"
#include "host/results/json_layout.hpp"
#include "kernels/missions/draws/kernel.hpp"

namespace sortie::bench {
namespace {

Json spread_of(const Measurement& measurement, double each = 1) {
  return {{"median", to_digits(measurement.median() * each)},
          {"least", to_digits(measurement.rates.front() * each)},
          {"most", to_digits(measurement.rates.back() * each)},
          {"rounds", measurement.rates.size()}};
}

/// The mean of the first of these metrics that the kind has, or 0.
double mean_of(const MissionKind& kind, const Tally& tally,
               const std::vector<std::string_view>& names) {
  const auto metric = std::ranges::find_first_of(kind.metrics, names, {}, &MetricInfo::name);
  return metric == kind.metrics.end()
             ? 0
             : Estimator().of_metric(tally.metrics[metric->column], metric->scale).value().mean;
}

/// Against the portable CPU path, which is itself held against the fastest one.
void check(const BenchTarget& target, const Workers& workers, const Workload& workload,
           const Plan& plan) {
  const InstructionSet& portable = instruction_sets().back();
  const auto trusted =
      cpu_worker(target.name.ends_with(portable.name) ? instruction_set("") : portable);
  for (const auto& worker : std::span(workers).first(target.name == "cuda" ? workers.size() : 1)) {
    if (const auto fault = first_difference(workload.study.kind(), plan, 1,
                                            plan.missions_per_item() * (plan.is_large() ? 1 : 4),
                                            *trusted, *worker))
      throw SelfCheckError(
          fmt::format("{} failed its check in \"{}\": {}. Do not use it, and please report this",
                      target.name, workload.name, *fault));
  }
}

Json time_workload(const BenchTarget& target, const Workload& workload, double draws_per_second,
                   double seconds) {
  const Timer timer;
  const Plan plan = workload.study.plan_for(0);
  const Workers workers = target.workers(target.units);
  workers.front()->tally_of(plan, 1, {.first = 0, .count = 1});
  const double start_up = timer.seconds();
  check(target, workers, workload, plan);

  const Measurement measurement = measure(workers, plan, seconds);
  const MissionKind& kind = workload.study.kind();
  const double updates = mean_of(kind, measurement.tally, {"observations", "looks"});
  const double evaluations = mean_of(kind, measurement.tally, {"likelihood_evaluations"});
  return {{"workload", workload.name},
          {"model_version", kind.model_version},
          {"missions_per_second", spread_of(measurement)},
          {"cell_updates_per_second", updates > 0 ? spread_of(measurement, updates) : Json()},
          {"likelihood_evaluations_per_second",
           evaluations > 0 ? spread_of(measurement, evaluations) : Json()},
          {"share_of_draw_ceiling",
           updates > 0 ? Json(to_digits(measurement.median() * updates / draws_per_second, 3))
                       : Json()},
          {"start_up_seconds", to_digits(start_up, 3)},
          {"workspace_bytes", plan.needs().workspace_bytes},
          {"table_bytes", plan.tables.bytes().size() + plan.shared.bytes().size()},
          {"checked", true}};
}

/// 1, 2, 4, ... and all of them.
std::vector<std::size_t> unit_counts(const BenchTarget& target) {
  std::vector<std::size_t> counts;
  for (std::size_t count = 1; count < target.units; count *= 2) counts.push_back(count);
  counts.push_back(target.units);
  return counts;
}

Json time_rig(const BenchTarget& target, const std::vector<Workload>& suite, bool scales,
              double seconds, const BenchOptions& options) {
  const auto announce = [&](const std::string& what) {
    if (options.announce) options.announce(fmt::format("{}: {}", target.name, what));
  };
  announce("draws");
  const Measurement draws =
      measure(target.workers(target.units), {.kernel = DrawKernel()}, seconds);
  Json json{{"name", target.name},
            {"hardware", target.hardware},
            {"units", target.units},
            {"draws_per_second", spread_of(draws, DrawKernel::kDrawsPerMission)}};
  for (const Workload& workload : suite) {
    announce(workload.name);
    json["results"].push_back(
        time_workload(target, workload, draws.median() * DrawKernel::kDrawsPerMission, seconds));
  }
  json["scaling"] = Json::array();
  for (const std::size_t units : scales ? unit_counts(target) : std::vector<std::size_t>()) {
    announce(fmt::format("scaling, on {}", units));
    json["scaling"].push_back(
        {{"units", units},
         {"missions_per_second",
          spread_of(measure(target.workers(units), suite.front().study.plan_for(0), seconds))}});
  }
  return json;
}

Json time_targets(const std::vector<BenchTarget>& targets, const BenchOptions& options) {
  const Timer timer;
  const std::vector<Workload> suite = workloads();
  // The GPUs, and the CPU's fastest instruction set.
  const auto scales = [&](const BenchTarget& target) {
    return &target == &*std::ranges::find(targets, target.hardware, &BenchTarget::hardware);
  };
  std::size_t measurements = 0;
  for (const BenchTarget& target : targets)
    measurements += 1 + suite.size() + (scales(target) ? unit_counts(target).size() : 0);

  Json json{{"format", kFormat},
            {"suite", kSuiteVersion},
            {"version", kVersion},
            {"model_version",
             std::ranges::max(mission_kinds(), {}, &MissionKind::model_version)->model_version},
            {"hardware",
             {{"processor", processor_name()},
              {"cores", own_share().cores},
              {"memory_bytes", own_share().memory_bytes}}}};
  for (const BenchTarget& target : targets)
    json["backends"].push_back(time_rig(target, suite, scales(target),
                                        options.seconds / static_cast<double>(measurements),
                                        options));
  json["peak_memory_bytes"] = peak_resident_bytes();
  json["seconds"] = to_digits(timer.seconds(), 3);
  return json;
}

}  // namespace

Json time_machine(const BenchOptions& options) {
  return time_targets(targets_for(options.backend), options);
}

Json run_bench(const BenchOptions& options) {
  if (options.seconds < 0.1 || options.seconds > 86'400 || std::isnan(options.seconds))
    throw InputError("--seconds is {}; give from 0.1 to 86400", options.seconds);
  const std::vector<BenchTarget> targets = targets_for(options.backend);
  const ResultsFolder folder(options.folder);
  if (folder.holds(kCheckpointFile) || folder.holds("fit.json"))
    throw InputError("{}: it holds other results; give another --out", options.folder.string());
  for (const std::string_view file : {std::string_view(kBenchJson), kReportHtml})
    folder.check_writable(file);
  if (!options.overwrite && (folder.holds(kBenchJson) || folder.holds(kReportHtml)))
    throw InputError(
        "{}: it holds an earlier benchmark or report; give another --out, or --overwrite to "
        "replace it",
        options.folder.string());

  const Json json = time_targets(targets, options);
  PendingFile file(folder / kBenchJson);
  file.write(laid_out(json, 4) + "\n");
  file.publish();
  write_page(folder / kReportHtml, "bench", Json::array({read_bench(options.folder)}));
  return json;
}

Json read_bench(const std::filesystem::path& folder) {
  return reading((folder / kBenchJson).string(), [&] {
    Json json = parse_json(read_text_file(folder / kBenchJson));
    if (!json.is_object() || !json.contains("hardware") ||
        !json.value("backends", Json()).is_array() || json.value("format", Json()) != kFormat)
      throw InputError("it is not a benchmark of format {}; run sortie bench again", kFormat);
    json["folder"] = folder.string();
    return json;
  });
}

}  // namespace sortie::bench
