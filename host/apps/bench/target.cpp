#include "host/apps/bench/target.hpp"

#include "host/backend/cpu.hpp"
#include "host/backend/gpu_worker.hpp"

namespace sortie::bench {

Workers BenchTarget::workers(std::size_t count) const {
  Workers all;
  while (all.size() < count) all.push_back(worker(all.size()));
  return all;
}

std::vector<BenchTarget> targets_for(const BackendOptions& options) {
  std::vector<BenchTarget> targets;
  if (const Gpus gpus = usable_gpus(options).gpus; !gpus.empty()) {
    targets.push_back({.name = "cuda",
                       .hardware = names_of(gpus),
                       .units = gpus.size(),
                       .worker = [gpus](std::size_t unit) {
                         return gpu_worker(gpus[unit], gpus[unit]->limits());
                       }});
  }
  if (options.backend == "cuda") return targets;
  const InstructionSet& chosen = instruction_set(options.isa);
  for (const InstructionSet& isa : instruction_sets()) {
    if (!isa.is_available || (!options.isa.empty() && &isa != &chosen)) continue;
    targets.push_back({.name = std::string("cpu ").append(isa.name),
                       .hardware = processor_name(),
                       .units = options.cpu_threads(),
                       .worker = [&isa](std::size_t /*unit*/) { return cpu_worker(isa); }});
  }
  return targets;
}

}  // namespace sortie::bench
