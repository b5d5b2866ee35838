#include <variant>

#include "kernels/backend/cuda/launch.hpp"
#include "kernels/backend/cuda/simt.hpp"

namespace sortie::cuda {
namespace {

template <TeamShape kTeam, Memory kMemory, class Kind>
__global__ void __launch_bounds__(threads_per_block(kTeam),
                                  blocks_per_multiprocessor(kTeam, LargeKind<Kind>))
    fly(const __grid_constant__ Kind kind, const __grid_constant__ Launch arguments) {
  extern __shared__ __align__(16) std::byte shared[];  // NOLINT(*-c-arrays): CUDA's syntax.
  fly_items<HardwareSimt, kTeam, kMemory>(kind, arguments, shared);
}

template <class Kind>
struct Starter {
  const Kind& kind;
  const LaunchShape& shape;
  const Launch& arguments;
  std::size_t most_shared_bytes;

  template <TeamShape kTeam, Memory kMemory>
  cudaError_t operator()() const {
    const auto kernel = fly<kTeam, kMemory, Kind>;
    // The same value in every launch, since other threads share the setting.
    const cudaError_t allowed = cudaFuncSetAttribute(
        kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, static_cast<int>(most_shared_bytes));
    if (allowed != cudaSuccess) return allowed;
    kernel<<<shape.blocks, threads_per_block(kTeam), shape.shared_bytes, cudaStreamPerThread>>>(
        kind, arguments);
    return cudaGetLastError();
  }
};

}  // namespace

cudaError_t launch(const AnyKernel& kernel, const LaunchShape& shape, const Launch& arguments,
                   std::size_t most_shared_bytes) {
  return std::visit(
      [&]<class Kind>(const Kind& kind) {
        return with_shape<Kind>(shape, Starter<Kind>{kind, shape, arguments, most_shared_bytes});
      },
      kernel);
}

}  // namespace sortie::cuda
