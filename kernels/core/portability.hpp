#pragma once

#include <cstdint>

// Kernel code is compiled once per instruction set. A function that is not a template on its team
// must always be inlined, or the linker could hand its AVX-512 copy to a processor without it.
#ifdef __CUDACC__
#define SORTIE_INLINE __host__ __device__ __forceinline__
#define SORTIE_TEAM_FN __host__ __device__ __forceinline__
#else
#define SORTIE_INLINE [[gnu::always_inline]] inline
#define SORTIE_TEAM_FN inline
#endif

#define SORTIE_LAMBDA __attribute__((always_inline))

#if defined(__CUDA_ARCH__) || defined(__clang__)
#define SORTIE_UNROLL _Pragma("unroll")
#elif defined(__CUDACC__)
#define SORTIE_UNROLL
#else
#define SORTIE_UNROLL _Pragma("GCC unroll 16")
#endif

namespace sortie {

template <class To, class From>
SORTIE_INLINE To same_bits(From value) {
  static_assert(sizeof(To) == sizeof(From));
  To result;
  __builtin_memcpy(&result, &value, sizeof result);
  return result;
}

/// The upper half of the 64-bit product.
SORTIE_INLINE std::uint32_t multiply_high(std::uint32_t a, std::uint32_t b) {
#ifdef __CUDA_ARCH__
  return __umulhi(a, b);
#else
  return static_cast<std::uint32_t>((std::uint64_t{a} * b) >> 32);
#endif
}

}  // namespace sortie
