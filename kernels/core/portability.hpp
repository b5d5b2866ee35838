#pragma once

#include <cassert>
#include <cstdint>
#include <ctime>

// A SORTIE_TEAM_FN is a template on its team, which a CPU compiles on its own: its speed must not
// hang on how much else the compiler has inlined.
//
// Kernel code is compiled once per instruction set. A function that is not a template on its team
// must always be inlined, or the linker could hand its AVX-512 copy to a processor without it.
#ifdef __CUDACC__
#define SORTIE_INLINE __host__ __device__ __forceinline__
#define SORTIE_TEAM_FN __host__ __device__ __forceinline__
#else
#define SORTIE_INLINE [[gnu::always_inline]] inline
#define SORTIE_TEAM_FN [[gnu::noinline, gnu::flatten]]
#endif

#define SORTIE_LAMBDA __attribute__((always_inline))

#if defined(__CUDA_ARCH__) || defined(__clang__)
#define SORTIE_UNROLL _Pragma("unroll")
#elif defined(__CUDACC__)  // NOLINT(*-concise-preprocessor-directives): nvcc lacks C++23.
#define SORTIE_UNROLL
#else
#define SORTIE_UNROLL _Pragma("GCC unroll 64")
#endif

// For a loop that mostly runs once or twice, which nvcc would unroll all the same.
#ifdef __CUDA_ARCH__
#define SORTIE_ROLLED _Pragma("unroll 1")
#else
#define SORTIE_ROLLED
#endif

namespace sortie {

__extension__ using Uint128 = unsigned __int128;

template <class To, class From>
SORTIE_INLINE To same_bits(From value) {
  static_assert(sizeof(To) == sizeof(From));
  To result;
  __builtin_memcpy(&result, &value, sizeof result);
  return result;
}

/// The place of the lowest bit that is set. There must be one.
SORTIE_INLINE int lowest_bit(std::uint32_t bits) {
  assert(bits != 0);
#ifdef __CUDA_ARCH__
  return __ffs(static_cast<int>(bits)) - 1;
#else
  return __builtin_ctz(bits);
#endif
}

/// The place of the highest. There must be one.
SORTIE_INLINE int highest_bit(std::uint32_t bits) {
  assert(bits != 0);
#ifdef __CUDA_ARCH__
  return 31 - __clz(static_cast<int>(bits));
#else
  return 31 - __builtin_clz(bits);
#endif
}

SORTIE_INLINE int count_bits(std::uint32_t bits) {
#ifdef __CUDA_ARCH__
  return __popc(bits);
#else
  return __builtin_popcount(bits);
#endif
}

/// A clock for lengths of time.
SORTIE_INLINE std::uint64_t nanoseconds() {
#ifdef __CUDA_ARCH__
  std::uint64_t now = 0;
  asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(now));
  return now;
#else
  timespec now{};
  clock_gettime(CLOCK_MONOTONIC, &now);
  return static_cast<std::uint64_t>(now.tv_sec) * 1'000'000'000 + now.tv_nsec;
#endif
}

/// Returns the total as it was. A GPU's teams run at once. A CPU thread's teams take turns, so they
/// need no atomic.
SORTIE_INLINE std::uint64_t add_across_teams(std::uint64_t* total, std::uint64_t amount) {
#ifdef __CUDA_ARCH__
  return atomicAdd(reinterpret_cast<unsigned long long*>(total), amount);
#else
  return (*total += amount) - amount;
#endif
}

}  // namespace sortie
