#pragma once

// SORTIE_OUTLINED is for a free function that is too large to inline wherever it is called. Each
// instruction set gets a private copy, with all that it calls of Eigen and the standard library
// folded in, so the linker has nothing to share between the sets.
//
// SORTIE_STAGE is the same for a member of a template on the team. A GPU shares one thread's
// registers along a whole chain of calls, so a caller should hold little while a stage runs.
//
// SORTIE_SELDOM is for a free function that a hot loop seldom calls. A CPU keeps it out of the
// loop's way. A GPU inlines it, since a call would make the loop spill its registers.
#ifdef __CUDACC__
#define SORTIE_OUTLINED [[maybe_unused]] static __host__ __device__ __noinline__
#define SORTIE_STAGE __host__ __device__ __noinline__
#elif !defined(__OPTIMIZE__)  // Otherwise every file that includes one would compile it.
#define SORTIE_OUTLINED static inline
#define SORTIE_STAGE
#else
#define SORTIE_OUTLINED [[maybe_unused, gnu::noinline, gnu::flatten]] static
#define SORTIE_STAGE [[gnu::noinline, gnu::flatten]]
#endif

#ifdef __CUDACC__
#define SORTIE_SELDOM SORTIE_INLINE
#else
#define SORTIE_SELDOM SORTIE_OUTLINED
#endif
