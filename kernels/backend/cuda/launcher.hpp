#pragma once

#include <cstddef>
#include <span>

#include "kernels/backend/cuda/launch_loop.hpp"

namespace sortie::cuda {

/// Both functions work on the current device, and return CUDA's status. They are defined in
/// launcher_body.hpp, and instantiated by the files in kernels/launch.
template <class Kernel>
struct Launcher {
  /// Makes the code ready to launch, which the driver may have to compile, and gives the size of a
  /// thread's stack. `most_shared_bytes` is the device's limit for a block.
  static int load(std::size_t most_shared_bytes, std::size_t& stack_bytes);
  /// Starts one launch, in the calling thread's stream. Each of `kernels` points to a Kernel.
  static int launch(std::span<const void* const> kernels, const LaunchShape& shape,
                    const Launch& arguments);
};

}  // namespace sortie::cuda
