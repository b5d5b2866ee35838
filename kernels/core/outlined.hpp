#pragma once

// For a free function that is too large to inline wherever it is called. Each instruction set gets
// a private copy, with all that it calls of Eigen and the standard library folded in, so the linker
// has nothing to share between the sets.
#ifdef __CUDACC__
#define SORTIE_OUTLINED [[maybe_unused]] static __host__ __device__ __noinline__
#else
#define SORTIE_OUTLINED [[maybe_unused, gnu::noinline, gnu::flatten]] static
#endif
