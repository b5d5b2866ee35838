#pragma once

#include <cstddef>

#include "kernels/backend/cuda/launch_loop.hpp"

namespace sortie::cuda {

/// Starts one launch on the current device, in the calling thread's stream, and returns CUDA's
/// status. `kernel` points to a Kernel, and `most_shared_bytes` is the device's limit for a block.
/// It is defined in launcher_body.hpp, and instantiated by the files in kernels/launch.
template <class Kernel>
struct Launcher {
  static int launch(const void* kernel, const LaunchShape& shape, const Launch& arguments,
                    std::size_t most_shared_bytes);
};

}  // namespace sortie::cuda
