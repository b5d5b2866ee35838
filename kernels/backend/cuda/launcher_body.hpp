#pragma once

#include <cuda_runtime.h>

#include <algorithm>
#include <array>
#include <cstring>

#include "kernels/backend/cuda/launcher.hpp"
#include "kernels/backend/cuda/simt.hpp"

namespace sortie::cuda {

/// A kernel for each case. As a parameter of the launch, it lies in constant memory.
template <class Kind>
struct Kinds {
  alignas(Kind) std::array<std::byte, kMostCases * sizeof(Kind)> bytes;
};

template <Memory kMemory, class Kind>
__global__ void __launch_bounds__(kThreadsPerBlock, kBlocksPerMultiprocessor)
    fly(const __grid_constant__ Launch arguments, const __grid_constant__ Kinds<Kind> kinds) {
  extern __shared__ __align__(16) std::byte shared[];  // NOLINT(*-c-arrays): CUDA's syntax.
  fly_items<HardwareSimt, kMemory>(reinterpret_cast<const Kind*>(&kinds), arguments, shared);
}

template <class Kind>
struct EntryPoint {
  template <Memory kMemory>
  auto operator()() const -> void (*)(Launch, Kinds<Kind>) {
    return fly<kMemory, Kind>;
  }
};

template <class Kernel>
int Launcher<Kernel>::load(std::size_t most_shared_bytes, std::size_t& stack_bytes) {
  stack_bytes = 0;
  for (const Memory memory : {Memory::kShared, Memory::kGlobal}) {
    const auto entry = with_memory<Kernel>(memory, EntryPoint<Kernel>());
    cudaFuncAttributes attributes{};
    if (const cudaError_t status = cudaFuncGetAttributes(&attributes, entry)) return status;
    if (const cudaError_t status =
            cudaFuncSetAttribute(entry, cudaFuncAttributeMaxDynamicSharedMemorySize,
                                 static_cast<int>(most_shared_bytes)))
      return status;
    stack_bytes = std::max(stack_bytes, attributes.localSizeBytes);
  }
  return cudaSuccess;
}

template <class Kernel>
int Launcher<Kernel>::launch(std::span<const void* const> kernels, const LaunchShape& shape,
                             const Launch& arguments) {
  Kinds<Kernel> kinds{};
  for (std::size_t place = 0; place < kernels.size(); ++place)
    std::memcpy(&kinds.bytes.at(place * sizeof(Kernel)), kernels[place], sizeof(Kernel));
  const auto entry = with_memory<Kernel>(shape.memory, EntryPoint<Kernel>());
  entry<<<shape.blocks, kThreadsPerBlock, shape.shared_bytes(), cudaStreamPerThread>>>(arguments,
                                                                                       kinds);
  return cudaGetLastError();
}

}  // namespace sortie::cuda
