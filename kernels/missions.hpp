#pragma once

#include <variant>

#include "kernels/bench/draw_kernel.hpp"
#include "kernels/cell/kernel.hpp"
#include "kernels/guided/kernel.hpp"
#include "kernels/minefield/fit_kernel.hpp"
#include "kernels/minefield/kernel.hpp"
#include "kernels/real/kernel.hpp"

// The bodies that are slow to compile, which only the code that flies missions needs.
#ifdef SORTIE_LAUNCHER
#include "kernels/guided/mission.hpp"
#include "kernels/minefield/fit_flight.hpp"
#include "kernels/minefield/mission.hpp"
#include "kernels/real/fleet.hpp"
#endif

namespace sortie {

/// Every kind of mission, and then what else can fly.
template <class... Others>
using MissionKernels =
    std::variant<search::Kernel, cell::Kernel, minefield::Kernel, guided::Kernel, Others...>;
using AnyKernel = MissionKernels<search::RealKernel, minefield::FitKernel, DrawKernel>;

}  // namespace sortie
