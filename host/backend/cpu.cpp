#include "host/backend/cpu.hpp"

#include <algorithm>
#include <array>
#include <fstream>

#include "host/backend/workspace.hpp"
#include "host/base/error.hpp"

namespace sortie {
namespace {

struct StopWatcher final : cpu::Watcher {
  explicit StopWatcher(const BatchResult& result) : result(result) {}

  bool see(const void* /*state*/) override {
    result.abandon_if_told();
    return true;
  }

  const BatchResult& result;
};

class CpuWorker final : public Worker {
 public:
  explicit CpuWorker(cpu::Isa isa) : isa_(isa) {}

  [[nodiscard]] std::string name() const override { return "a CPU thread"; }
  [[nodiscard]] double pace() const override { return 0.1; }
  [[nodiscard]] std::uint64_t least_missions(const Plan& plan) const override {
    return plan.missions_per_item();
  }

  void fly(const Plan& plan, std::uint64_t seed, MissionRange missions,
           BatchResult& result) override {
    if (const std::size_t bytes = plan.needs().workspace_bytes; bytes > workspace_.size()) {
      workspace_ = Workspace();
      workspace_ = Workspace(bytes);
    }
    const std::uint64_t at_once =
        plan.missions_per_item() * plan.items_for(kBatchBytes / plan.outcome_bytes() + 1);
    for (std::uint64_t flown = 0; flown < missions.count; flown += at_once) {
      const std::uint64_t count = std::min(at_once, missions.count - flown);
      metrics_.resize(count * result.tally.metrics.size());
      curves_.resize(count * result.tally.curves.size());
      const Batch batch{.key = PhiloxKey(seed),
                        .first_mission = missions.first + flown,
                        .missions = static_cast<std::uint32_t>(count),
                        .tables = plan.tables.bytes().data(),
                        .shared_tables = plan.shared.bytes().data(),
                        .metrics = metrics_.data(),
                        .curves = curves_.data(),
                        .stopwatch = &result.stopwatch};
      StopWatcher watcher(result);
      plan.kernel.launch(isa_, batch, workspace_.get(), &watcher);
      result.tally.add_rows(batch.first_mission, metrics_, curves_);
      if (result.rows != nullptr)
        result.rows->insert(result.rows->end(), metrics_.begin(), metrics_.end());
    }
  }

 private:
  // Outcomes are tallied while still in the cache.
  static constexpr std::size_t kBatchBytes = 128 << 10;

  cpu::Isa isa_;
  Workspace workspace_;
  std::vector<double> metrics_;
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
