#pragma once

// The GPU's own primitives: all that the warp emulator has to stand in for.

#include <cstdint>

#include "kernels/core/portability.hpp"

namespace sortie::cuda {

struct HardwareSimt {
  static constexpr unsigned kWholeWarp = 0xFFFFFFFFU;

  __device__ static int thread() { return static_cast<int>(threadIdx.x); }
  /// Volatile, so that the compiler cannot share one reading among its uses.
  __device__ static int lane() {
    int lane = 0;
    asm volatile("mov.u32 %0, %%laneid;" : "=r"(lane));
    __builtin_assume(lane >= 0 && lane < 32);
    return lane;
  }
  __device__ static int block() { return static_cast<int>(blockIdx.x); }
  __device__ static void sync_warp() { __syncwarp(); }
  __device__ static std::uint32_t ballot(bool vote) {
    return __ballot_sync(kWholeWarp, static_cast<int>(vote));
  }
  __device__ static std::int32_t shuffle(std::int32_t value, int from) {
    return __shfl_sync(kWholeWarp, value, from);
  }
  __device__ static std::int32_t atomic_add(std::int32_t* word, std::int32_t amount) {
    return atomicAdd(word, amount);
  }

  __device__ static std::uint64_t nanoseconds() { return sortie::nanoseconds(); }

#if __CUDA_ARCH__ >= 800
  __device__ static std::int32_t warp_sum(std::int32_t value) {
    return __reduce_add_sync(kWholeWarp, value);
  }
  __device__ static std::int32_t warp_least(std::int32_t value) {
    return __reduce_min_sync(kWholeWarp, value);
  }
#else
  __device__ static std::int32_t warp_sum(std::int32_t value) {
    for (int flip = 16; flip > 0; flip /= 2) value += __shfl_xor_sync(kWholeWarp, value, flip);
    return value;
  }
  __device__ static std::int32_t warp_least(std::int32_t value) {
    for (int flip = 16; flip > 0; flip /= 2)
      value = ::min(value, __shfl_xor_sync(kWholeWarp, value, flip));
    return value;
  }
#endif
};

}  // namespace sortie::cuda
