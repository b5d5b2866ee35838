#pragma once

#include <cstddef>

#include "kernels/missions.hpp"

namespace sortie::cpu {

/// Flies a batch on the calling thread.
using Launcher = void(const AnyKernel& kernel, const Batch& batch, std::byte* workspace);

// launch.cpp, compiled once for each instruction set.
namespace portable {
Launcher launch;
}
namespace avx2 {
Launcher launch;
}
namespace avx512 {
Launcher launch;
}

}  // namespace sortie::cpu
