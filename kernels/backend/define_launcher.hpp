#pragma once

// Each file in kernels/launch is compiled once for each instruction set, and once by nvcc.
// SORTIE_DEFINE_LAUNCHER(Kernel) gives the kernel its launcher for the one being compiled.

#ifdef __CUDACC__
#include "kernels/backend/cuda/launcher_body.hpp"
#define SORTIE_DEFINE_LAUNCHER(Kernel) template struct sortie::cuda::Launcher<Kernel>
#else
#include "kernels/backend/cpu/launcher_body.hpp"
#define SORTIE_DEFINE_LAUNCHER(Kernel) \
  template struct sortie::cpu::Launcher<Kernel, sortie::cpu::SORTIE_ISA::kCompiledFor>
#endif
