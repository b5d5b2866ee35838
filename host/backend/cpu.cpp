#include "host/backend/cpu.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <fstream>
#include <ranges>

#include "host/backend/workspace.hpp"
#include "host/base/error.hpp"

namespace sortie {
namespace {

struct StopWatcher final : cpu::Watcher {
  explicit StopWatcher(const Job& job) : job(job) {}

  bool see(const void* /*state*/) override {
    job.abandon_if_told();
    return true;
  }

  const Job& job;
};

std::uint64_t least_batch(const Plan& plan) {
  return plan.fly_on_host ? Plan::kHostBatch : plan.missions_per_item();
}

class CpuWorker final : public Worker {
 public:
  explicit CpuWorker(cpu::Isa isa) : isa_(isa) {}

  [[nodiscard]] WorkerTraits traits(const Plan& plan) const override {
    return {.name = "a CPU thread", .pace = 0.1, .least_missions = least_batch(plan)};
  }

  JobResult fly(const Job& job) override {
    JobResult result(job);
    const Plan& first = *job.cases.front().plan;
    std::uint64_t at_once =
        first.missions_per_item() * first.items_for(kBatchBytes / first.outcome_bytes() + 1);
    for (const Job::Case& each : job.cases) at_once = std::max(at_once, least_batch(*each.plan));
    for (std::size_t part = 0; part < job.parts.size(); ++part) {
      for (const MissionRange& range : job.parts[part]) {
        for (std::uint64_t next = range.first; next < range.end(); next += at_once)
          fly_batch(job, {.first = next, .count = std::min(at_once, range.end() - next)}, part,
                    result);
      }
    }
    return result;
  }

 private:
  void fly_batch(const Job& job, MissionRange missions, std::size_t part, JobResult& result) {
    for (std::size_t place = 0; place < job.cases.size(); ++place) {
      std::vector<double>& metrics = place == 0 ? first_metrics_ : metrics_;
      fly_plan(job, *job.cases[place].plan, missions, metrics, result.stopwatch);
      JobResult::Case& own = result.cases[place];
      Tally& tally = own.parts[part].tally;
      tally.add_metrics(missions.first, metrics);
      job.cases[place].plan->needs().sums_curves ? tally.add_curve_sums(curves_)
                                                 : tally.add_curves(curves_);
      own.parts[part].add_differences(metrics, first_metrics_);
      own.rows.append_range(metrics |
                            std::views::take(job.kept_rows * job.metrics() - own.rows.size()));
    }
  }

  void fly_plan(const Job& job, const Plan& plan, MissionRange missions,
                std::vector<double>& metrics, Stopwatch& stopwatch) {
    if (const std::size_t bytes = plan.needs().workspace_bytes; bytes > workspace_.size()) {
      workspace_ = Workspace();
      workspace_ = Workspace(bytes);
    }
    metrics.resize(missions.count * plan.metrics());
    curves_.resize(plan.curve_words(missions.count));
    StopWatcher watcher(job);
    const Batch batch{.key = PhiloxKey(job.seed),
                      .first_mission = missions.first,
                      .missions = static_cast<std::uint32_t>(missions.count),
                      .tables = plan.tables.bytes().data(),
                      .shared_tables = plan.shared.bytes().data(),
                      .metrics = metrics.data(),
                      .curves = curves_.data(),
                      .stopwatch = &stopwatch};
    plan.fly_on_host ? plan.fly_on_host(isa_, batch, watcher)
                     : plan.kernel.launch(isa_, batch, workspace_.get(), &watcher);
  }

  // Outcomes are tallied while still in the cache.
  static constexpr std::size_t kBatchBytes = 128 << 10;

  cpu::Isa isa_;
  Workspace workspace_;
  std::vector<double> first_metrics_, metrics_;  // Of the first case, and of the latest other.
  std::vector<CurveSample> curves_;
};

}  // namespace

std::span<const InstructionSet> instruction_sets() {
  static const auto sets = [] {
    auto found = std::to_array<InstructionSet>({{"avx512", cpu::Isa::kAvx512, false},
                                                {"avx2", cpu::Isa::kAvx2, false},
                                                {"portable", cpu::Isa::kPortable, true}});
#ifdef SORTIE_WITH_AVX
    const bool avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") &&
                      __builtin_cpu_supports("bmi2");
    const bool avx512 = avx2 && __builtin_cpu_supports("avx512vl") &&
                        __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512dq");
    found[0].is_available = avx512;
    found[1].is_available = avx2;
#endif
    return found;
  }();
  return sets;
}

const InstructionSet& instruction_set(std::string_view name) {
  std::vector<std::string_view> usable;
  for (const InstructionSet& isa : instruction_sets()) {
    if (!isa.is_available) continue;
    if (name.empty() || name == isa.name) return isa;
    usable.push_back(isa.name);
  }
  throw InputError("--isa is {}, which this processor or this build lacks; give {}", name,
                   fmt::join(usable, " or "));
}

std::string processor_name() {
  std::ifstream info("/proc/cpuinfo");
  for (std::string line; std::getline(info, line);) {
    if (line.starts_with("model name"))
      return line.substr(std::min(line.find(':') + 2, line.size()));
  }
  return "unnamed processor";
}

std::unique_ptr<Worker> cpu_worker(const InstructionSet& isa) {
  return std::make_unique<CpuWorker>(isa.isa);
}

}  // namespace sortie
