#pragma once

#include <cuda_runtime.h>

#include "kernels/backend/cuda/launcher.hpp"
#include "kernels/backend/cuda/simt.hpp"

namespace sortie::cuda {

template <Memory kMemory, class Kind>
__global__ void __launch_bounds__(kThreadsPerBlock, blocks_per_multiprocessor(LargeKernel<Kind>))
    fly(const __grid_constant__ Kind kind, const __grid_constant__ Launch arguments) {
  extern __shared__ __align__(16) std::byte shared[];  // NOLINT(*-c-arrays): CUDA's syntax.
  fly_items<HardwareSimt, kMemory>(kind, arguments, shared);
}

template <class Kind>
struct Starter {
  const Kind& kind;
  const LaunchShape& shape;
  const Launch& arguments;
  std::size_t most_shared_bytes;

  template <Memory kMemory>
  cudaError_t operator()() const {
    const auto kernel = fly<kMemory, Kind>;
    // The same value in every launch, since other threads share the setting.
    const cudaError_t allowed = cudaFuncSetAttribute(
        kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, static_cast<int>(most_shared_bytes));
    if (allowed != cudaSuccess) return allowed;
    kernel<<<shape.blocks, kThreadsPerBlock, shape.shared_bytes, cudaStreamPerThread>>>(kind,
                                                                                        arguments);
    return cudaGetLastError();
  }
};

template <class Kernel>
int Launcher<Kernel>::launch(const void* kernel, const LaunchShape& shape, const Launch& arguments,
                             std::size_t most_shared_bytes) {
  return with_shape<Kernel>(shape, Starter<Kernel>{*static_cast<const Kernel*>(kernel), shape,
                                                   arguments, most_shared_bytes});
}

}  // namespace sortie::cuda
