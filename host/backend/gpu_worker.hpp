#pragma once

#include <functional>
#include <memory>
#include <string>

#include "host/backend/launch_plan.hpp"
#include "host/backend/worker.hpp"

namespace sortie {

/// How the workers on a GPU's streams divide it.
struct GpuShare {
  std::size_t streams = 1;  // Each gets as much of its memory.
  /// How many are meant to fly at once. Any others do their host's work meanwhile.
  std::size_t side_by_side = 1;
};

using Warn = std::function<void(const std::string&)>;

/// `limits` are the whole device's. `warn` is told if the driver is slow to load a kernel.
std::unique_ptr<Worker> gpu_worker(std::shared_ptr<Gpu> gpu, const GpuLimits& limits,
                                   GpuShare share = {}, Warn warn = {});

/// Launches until all the work items have ended. It fills in where `launch` finds `memory`.
Stopwatch fly_to_the_end(Gpu& gpu, std::span<const AnyKernel> kernels,
                         const cuda::LaunchShape& shape, cuda::Launch launch,
                         const LaunchMemory& memory, const Job& job);

}  // namespace sortie
