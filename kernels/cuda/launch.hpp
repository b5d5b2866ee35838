#pragma once

#include <cuda_runtime_api.h>

#include "kernels/cuda/flight_loop.hpp"
#include "kernels/missions.hpp"

namespace sortie::cuda {

/// Starts one launch on the current device.
cudaError_t launch(const AnyKernel& kernel, const LaunchShape& shape, const Launch& arguments);

}  // namespace sortie::cuda
