#pragma once

#include <memory>

#include "host/backend/gpu.hpp"
#include "host/backend/worker.hpp"

namespace sortie {

/// It plans its launches for `limits`, which may hold only a share of the free memory.
std::unique_ptr<Worker> gpu_worker(std::shared_ptr<Gpu> gpu, const GpuLimits& limits);

}  // namespace sortie
