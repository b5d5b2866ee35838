#pragma once

// Eigen, set up for kernels. Nothing else may include it first.

#ifdef EIGEN_WORLD_VERSION
#error "include kernels/geometry/eigen.hpp before any header of Eigen's"
#endif

// Its vector code would add in an order that depends on the instruction set.
#define EIGEN_DONT_VECTORIZE
#define EIGEN_MAX_ALIGN_BYTES 0
// Its blocked products and its assertions do not run on a GPU.
#define EIGEN_CACHEFRIENDLY_PRODUCT_THRESHOLD 16
#define EIGEN_NO_DEBUG
// A helper that was left out of line would be shared between the instruction sets.
#ifndef __CUDACC__
#define EIGEN_STRONG_INLINE __attribute__((always_inline)) inline
#endif

#include <Eigen/Core>
