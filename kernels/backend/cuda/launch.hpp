#pragma once

#include <cuda_runtime_api.h>

#include "kernels/backend/cuda/launch_loop.hpp"
#include "kernels/missions/all.hpp"

namespace sortie::cuda {

/// Starts one launch on the current device, in the calling thread's stream. `most_shared_bytes` is
/// the device's limit for a block.
cudaError_t launch(const AnyKernel& kernel, const LaunchShape& shape, const Launch& arguments,
                   std::size_t most_shared_bytes);

}  // namespace sortie::cuda
