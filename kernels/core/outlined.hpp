#pragma once

// SORTIE_OUTLINED is for a free function that is too large to inline wherever it is called. Each
// instruction set gets a private copy, with all that it calls of Eigen and the standard library
// folded in, so the linker has nothing to share between the sets.
//
// SORTIE_SELDOM is for a free function that a hot loop seldom calls. A CPU keeps it out of the
// loop's way. A GPU inlines it, since a call would make the loop spill its registers.
#ifdef __CUDACC__
#define SORTIE_OUTLINED [[maybe_unused]] static __host__ __device__ __noinline__
#elif !defined(__OPTIMIZE__)  // Otherwise every file that includes one would compile it.
#define SORTIE_OUTLINED static inline
#else
#define SORTIE_OUTLINED [[maybe_unused, gnu::noinline, gnu::flatten]] static
#endif

#ifdef __CUDACC__
#define SORTIE_SELDOM SORTIE_INLINE
#else
#define SORTIE_SELDOM SORTIE_OUTLINED
#endif
