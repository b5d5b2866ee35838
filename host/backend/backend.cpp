#include "host/backend/backend.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "host/backend/cpu.hpp"
#include "host/backend/gpu_worker.hpp"
#include "host/backend/self_check.hpp"
#include "host/error.hpp"

namespace sortie {
namespace {

Backend on_gpu(const std::shared_ptr<Gpu>& gpu, const Study& study, const Plan& plan) {
  Backend backend{.name = "cuda", .hardware = gpu->name()};
  backend.workers.push_back(
      gpu_worker(plan, gpu, plan_launch(plan, gpu->limits(), study.missions())));
  const Workers trusted = cpu_workers(plan, instruction_set(""), 1);
  if (const auto difference = first_difference(study.kind(), plan, study.seed(), study.missions(),
                                               *trusted.front(), *backend.workers.front())) {
    throw std::runtime_error(
        fmt::format("the self-check failed: on {}, {}. Use --backend cpu, and please report this",
                    gpu->name(), *difference));
  }
  return backend;
}

}  // namespace

Backend choose_backend(const BackendOptions& options, const Study& study, const Plan& plan) {
  const InstructionSet& isa = instruction_set(options.isa);
  const unsigned threads = options.threads.value_or(available_cores());
  const bool asks_for_cpu = options.threads || !options.isa.empty();
  const auto on_cpu = [&](std::string reason) {
    const auto useful =
        static_cast<unsigned>(std::min<std::uint64_t>(threads, plan.flights_for(study.missions())));
    return Backend{.name = "cpu",
                   .hardware = processor_name(),
                   .isa = std::string(isa.name),
                   .reason = std::move(reason),
                   .workers = cpu_workers(plan, isa, useful)};
  };

  if (options.backend == "cuda") {
    const FoundGpus found = options.gpus();
    if (found.gpus.empty())
      throw InputError(
          "--backend is cuda, but there is no GPU to use: {}. Use --backend cpu or auto",
          found.why_none);
    return on_gpu(found.gpus.front(), study, plan);
  }
  if (options.backend == "cpu" || asks_for_cpu) return on_cpu("");
  if (plan.flights_for(study.missions()) <= threads)
    return on_cpu("so few missions cannot fill a GPU");
  const FoundGpus found = options.gpus();
  if (found.gpus.empty()) return on_cpu(found.why_none);
  try {
    return on_gpu(found.gpus.front(), study, plan);
  } catch (const InputError&) {
    return on_cpu("the world does not fit in the GPU's free memory");
  }
}

}  // namespace sortie
