#include "host/backend/backend.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <mutex>
#include <ranges>
#include <set>
#include <utility>

#include "host/backend/cpu.hpp"
#include "host/backend/launch_plan.hpp"
#include "host/backend/self_check.hpp"
#include "host/base/error.hpp"
#include "host/study/groups.hpp"

namespace sortie {
namespace {

static_assert(kLargestGroup + 1 <= cuda::kMostCases);

Gpus own_gpus(const FoundGpus& found, const BackendOptions& options) {
  const auto numbers = std::views::keys(found.gpus);
  std::set<int> wanted(options.devices.begin(), options.devices.end());
  if (wanted.empty()) wanted.insert(numbers.begin(), numbers.end());
  Gpus own;
  const Share share = options.machine_share();
  const std::size_t shares = std::min<std::size_t>(share.gpu_sharers, wanted.size());
  for (std::size_t place = 0; const int number : wanted) {
    if (!found.gpus.contains(number)) {
      throw InputError("--devices names GPU {}, which is not here; give some of {}", number,
                       fmt::join(numbers, ","));
    }
    if (place++ % shares == share.gpu_turn % shares) own.push_back(found.gpus.at(number));
  }
  return own;
}

/// Groups of cases that are too small to fill a GPU fly on it side by side. If there is more than
/// one job to do, there is always a second stream, to keep it busy while the host sums the first.
GpuShare share_for(const Demand& demand, const Plan& plan, const GpuLimits& limits) {
  constexpr std::size_t kMostStreams = 32;
  const std::size_t teams = resident_teams(plan, limits);
  const std::uint64_t of_group = plan.items_for(demand.at_once) * demand.cases / demand.groups;
  const std::size_t side_by_side =
      std::clamp<std::size_t>(teams / std::max<std::uint64_t>(of_group, cuda::kTeamsPerBlock), 1,
                              std::min(demand.groups, kMostStreams));
  const bool overlaps =
      plan.items_for(demand.missions) * demand.cases > teams && teams >= 2 * cuda::kTeamsPerBlock;
  return {.streams = std::max<std::size_t>(side_by_side, overlaps ? 2 : 1),
          .side_by_side = side_by_side};
}

Warn only_once(Warn warn) {
  if (!warn) return {};
  return [warn = std::move(warn), flag = std::make_shared<std::once_flag>()](
             const std::string& text) { std::call_once(*flag, warn, text); };
}

Backend on_gpus(const Gpus& gpus, const Demand& demand, const Plan& largest,
                const BackendOptions& options) {
  Backend backend{.platform = {.name = "cuda", .hardware = names_of(gpus)}};
  const Warn warn = only_once(options.warn);
  for (const auto& gpu : gpus) {
    const GpuLimits limits = gpu->limits();
    const GpuShare share = share_for(demand, largest, limits);
    Workers workers;
    for (std::size_t stream = 0; stream < share.streams; ++stream)
      workers.push_back(gpu_worker(stream == 0 ? gpu : gpu->another_stream(), limits, share, warn));
    backend.workers.append_range(with_self_check(demand.kind, std::move(workers)) |
                                 std::views::as_rvalue);
    backend.platform.gpu_shares += share.side_by_side;
  }
  return backend;
}

Backend together(Backend gpus, Backend cpu) {
  gpus.platform.name += " + cpu";
  gpus.platform.hardware += " + " + cpu.platform.hardware;
  gpus.platform.isa = cpu.platform.isa;
  gpus.platform.cpu_threads = cpu.platform.cpu_threads;
  gpus.workers.append_range(cpu.workers | std::views::as_rvalue);
  return gpus;
}

/// Their worlds may fill half of the memory.
std::size_t threads_that_fit(const Plan& plan, std::size_t memory_bytes) {
  const std::size_t workspace = plan.needs().workspace_bytes;
  if (const std::size_t needed = workspace + plan.shared.bytes().size(); needed > memory_bytes) {
    throw InputError(
        "one mission needs {} MB, and this job may use {} MB; give it more memory, or use fewer "
        "cells",
        needed >> 20, memory_bytes >> 20);
  }
  return std::max<std::size_t>(memory_bytes / 2 / workspace, 1);
}

}  // namespace

Allowance allowance_for(const BackendOptions& options) {
  Allowance allowance = Allowance::of_this_process();
  if (options.wants_cpu()) return allowance;
  for (const auto& [number, gpu] : options.gpus().gpus) {
    if (options.devices.empty() || std::ranges::count(options.devices, number) > 0)
      allowance.gpus.push_back(gpu->identity());
  }
  return allowance;
}

UsableGpus usable_gpus(const BackendOptions& options) {
  if (options.backend == "cpu") {
    if (!options.devices.empty())
      throw InputError("--devices names GPUs, but --backend is cpu; leave one out");
    return {};
  }
  const FoundGpus found = options.gpus();
  if (!found.gpus.empty()) return {.gpus = own_gpus(found, options), .why_none = ""};
  if (options.backend == "cuda" || !options.devices.empty()) {
    throw InputError("{}, but there is no GPU to use: {}. Use --backend cpu or auto",
                     options.devices.empty() ? "--backend is cuda" : "--devices is given",
                     found.why_none);
  }
  return {.gpus = {}, .why_none = found.why_none};
}

std::string names_of(const Gpus& gpus) {
  std::string names;
  for (const auto& gpu : gpus) names.append(names.empty() ? "" : " + ").append(gpu->name());
  return names;
}

Demand::Demand(const Study& study)
    : kind(study.kind()),
      cases(study.design().cases()),
      groups(form_groups(study.design()).size()),
      missions(study.only_round().missions()),
      at_once(std::min(missions, study.stop() ? study.stop()->min_missions : kMostMissions)) {}

void BackendOptions::check_name() const {
  if (backend != "auto" && backend != "cpu" && backend != "cuda")
    throw InputError("--backend is {}; give auto, cpu or cuda", backend);
}

unsigned BackendOptions::cpu_threads() const {
  if (threads && (*threads < 1 || *threads > kMostThreads))
    throw InputError("--threads is {}; give from 1 to {}", *threads, kMostThreads);
  return threads.value_or(machine_share().cores);
}

Backend choose_backend(const BackendOptions& options, const Demand& demand, const Plan& largest) {
  options.check_name();
  const InstructionSet& isa = instruction_set(options.isa);
  const unsigned threads = options.cpu_threads();
  const std::uint64_t items = largest.items_for(demand.missions) * demand.cases;
  const auto on_cpu = [&](std::string reason) {
    const auto useful = std::min<std::uint64_t>(
        {threads, items, threads_that_fit(largest, options.machine_share().memory_bytes)});
    Backend backend{.platform = {.name = "cpu",
                                 .hardware = processor_name(),
                                 .isa = std::string(isa.name),
                                 .cpu_threads = useful,
                                 .reason = std::move(reason)},
                    .workers = Workers(useful)};
    std::ranges::generate(backend.workers, [&] { return cpu_worker(isa); });
    return backend;
  };

  if (options.wants_cpu()) return on_cpu("");
  if (options.backend == "cuda" || !options.devices.empty())
    return on_gpus(usable_gpus(options).gpus, demand, largest, options);
  if (items <= threads) return on_cpu("so few missions cannot fill a GPU");
  Backend backend;
  try {
    const auto [gpus, why_none] = usable_gpus(options);
    if (gpus.empty()) return on_cpu(why_none);
    backend = on_gpus(gpus, demand, largest, options);
  } catch (const InputError&) {
    return on_cpu("the world does not fit in the GPU's free memory");
  } catch (const std::runtime_error& error) {
    return on_cpu(error.what());
  }
  return together(std::move(backend), on_cpu(""));
}

}  // namespace sortie
