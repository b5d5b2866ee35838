#include "host/backend/cpu.hpp"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <fstream>
#include <thread>

#include "host/error.hpp"

namespace sortie {
namespace {

using UntouchedBytes = std::byte[];  // NOLINT(*-c-arrays): a vector would write to all of them.

class CpuWorker final : public Worker {
 public:
  CpuWorker(const Plan& plan, cpu::Launcher* launch)
      : plan_(plan),
        launch_(launch),
        batch_missions_(plan.missions_per_flight() *
                        plan.flights_for(kBatchBytes / plan.outcome_bytes())),
        workspace_(std::make_unique_for_overwrite<UntouchedBytes>(plan.needs().workspace_bytes)) {}

  [[nodiscard]] Appetite appetite() const override {
    return {.least_missions = plan_.missions_per_flight(), .time = std::chrono::milliseconds(20)};
  }

  void fly(std::uint64_t seed, MissionRange missions, Tally& tally,
           std::vector<double>* records) override {
    for (std::uint64_t flown = 0; flown < missions.count; flown += batch_missions_) {
      const std::uint64_t count = std::min(batch_missions_, missions.count - flown);
      metrics_.resize(count * tally.metrics.size());
      curves_.resize(count * tally.curves.size());
      const Batch batch{.key = PhiloxKey(seed),
                        .first_mission = missions.first + flown,
                        .missions = static_cast<std::uint32_t>(count),
                        .tables = plan_.tables.bytes().data(),
                        .metrics = metrics_.data(),
                        .curves = curves_.data(),
                        .stopwatch = &stopwatch_};
      launch_(plan_.kernel, batch, workspace_.get());
      tally.add_rows(metrics_, curves_);
      if (records != nullptr) records->insert(records->end(), metrics_.begin(), metrics_.end());
    }
  }

 private:
  static constexpr std::size_t kBatchBytes =
      128 << 10;  // Outcomes are tallied while still in the cache.

  const Plan& plan_;
  cpu::Launcher* launch_;
  std::uint64_t batch_missions_;
  std::unique_ptr<UntouchedBytes> workspace_;  // Unvisited ground takes no memory.
  std::vector<double> metrics_;
  std::vector<CurveSample> curves_;
};

}  // namespace

std::span<const InstructionSet> instruction_sets() {
  static const auto sets = [] {
    auto found = std::to_array<InstructionSet>(
        {{"avx512", nullptr}, {"avx2", nullptr}, {"portable", cpu::portable::launch}});
#ifdef __x86_64__
    const bool avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") &&
                      __builtin_cpu_supports("bmi2");
    const bool avx512 = avx2 && __builtin_cpu_supports("avx512vl") &&
                        __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512dq");
    if (avx512) found[0].launch = cpu::avx512::launch;
    if (avx2) found[1].launch = cpu::avx2::launch;
#endif
    return found;
  }();
  return sets;
}

const InstructionSet& instruction_set(std::string_view name) {
  std::vector<std::string_view> usable;
  for (const InstructionSet& isa : instruction_sets()) {
    if (isa.launch == nullptr) continue;
    if (name.empty() || name == isa.name) return isa;
    usable.push_back(isa.name);
  }
  throw InputError("--isa is {}, which this processor does not have; give {}", name,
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

unsigned available_cores() { return std::max(std::thread::hardware_concurrency(), 1U); }

Workers cpu_workers(const Plan& plan, const InstructionSet& isa, unsigned threads) {
  const auto memory = static_cast<std::size_t>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE));
  Workers workers(std::clamp<std::size_t>(memory / 2 / plan.needs().workspace_bytes, 1, threads));
  for (auto& worker : workers) worker = std::make_unique<CpuWorker>(plan, isa.launch);
  return workers;
}

}  // namespace sortie
