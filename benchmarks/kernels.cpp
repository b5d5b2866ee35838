// Each scenario spends most of its time in one part of the kernels. It runs on one thread of each
// instruction set, and on one GPU.

#include <benchmark/benchmark.h>

#include <algorithm>

#include "host/apps/bench/target.hpp"
#include "host/config/json_text.hpp"

namespace sortie {
namespace {

struct Part {
  const char* name;
  const char* mission;
  const char* work;  // The metric that counts it.
  const char* scenario;
};

constexpr auto kParts = std::to_array<Part>({
    {"look_by_stencil", "search", "observations",
     R"({"world": {"width": 64, "height": 64}, "search_sensor": {"range": 16, "peak_accuracy": 0.65}, "decision.classify": false, "vehicle.max_steps": 200})"},
    {"look_in_32_bits", "search", "observations",
     R"({"world": {"width": 64, "height": 64}, "search_sensor": {"range": 16, "peak_accuracy": 0.55}, "decision.classify": false, "vehicle.max_steps": 200})"},
    {"look_by_table", "search", "observations",
     R"({"world": {"width": 64, "height": 64}, "search_sensor.range": 16, "decision.classify": false, "vehicle": {"max_speed": 0.37, "max_steps": 200}})"},
    {"bare_step", "search", "steps",
     R"({"search_sensor": {"range": 0.5, "peak_accuracy": 0.7}, "decision.classify": false, "vehicle.max_steps": 1000})"},
    {"classify", "search", "classify_steps",
     R"({"classify_sensor.peak_accuracy": 0.6, "decision.gamma": 0})"},
    {"unvisited_ground", "search", "objects",
     R"({"world": {"width": 1024, "height": 1024, "prior": 0.5}, "vehicle.max_steps": 1})"},
    {"lookahead", "search", "steps", R"({"policy.name": "lookahead", "vehicle.max_steps": 100})"},
    {"cell_walk", "cell", "looks", R"({"accuracy": 0.55, "cost": 1e-5, "rule": "optimal"})"},
    {"scan_of_starts", "minefield", "likelihood_evaluations",
     R"({"fit": {"heading_cells": 360, "refined": 1, "climbed": 1}, "map.cell": 5})"},
    {"refinement", "minefield", "points",
     R"({"fit": {"refined": 36, "climbed": 12}, "map.cell": 5})"},
    {"density_map", "minefield", "fitted", R"({"map.cell": 0.1})"},
    {"blind_fit", "minefield", "points", R"({"fit.blind": true, "map.cell": 5})"},
});

void time_part(benchmark::State& state, const Part& part, const bench::BenchTarget& target) {
  const Study study({{"mission", part.mission}, {"scenario", parse_json(part.scenario)}});
  const Plan plan = study.plan_for(0);
  const auto worker = target.worker(0);
  const std::uint64_t missions = worker->traits(plan).least_missions;
  Tally tally(plan.metrics(), plan.needs().curve_samples);
  while (state.KeepRunning())
    tally.merge(worker->tally_of(plan, 1, {.first = tally.missions, .count = missions}));

  const MetricInfo& metric = *std::ranges::find(study.kind().metrics, part.work, &MetricInfo::name);
  const Estimate work = Estimator().of_metric(tally.metrics[metric.column], metric.scale).value();
  state.counters[part.work] = {work.mean * static_cast<double>(work.n),
                               benchmark::Counter::kIsRate};
}

}  // namespace
}  // namespace sortie

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 2;
  for (const sortie::bench::BenchTarget& target : sortie::bench::targets_for({})) {
    for (const sortie::Part& part : sortie::kParts) {
      benchmark::RegisterBenchmark((target.name + "/" + part.name).c_str(), sortie::time_part, part,
                                   target)
          ->UseRealTime()
          ->Unit(benchmark::kMicrosecond);
    }
  }
  benchmark::RunSpecifiedBenchmarks();
}
