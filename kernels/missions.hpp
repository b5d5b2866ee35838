#pragma once

#include <variant>

#include "kernels/cell/kernel.hpp"
#include "kernels/minefield/fit_kernel.hpp"
#include "kernels/minefield/kernel.hpp"
#include "kernels/search/kernel.hpp"

// The bodies that are slow to compile, which only the code that flies missions needs.
#ifdef SORTIE_LAUNCHER
#include "kernels/minefield/fit_flight.hpp"
#include "kernels/minefield/mission.hpp"
#endif

namespace sortie {

/// Every kind of mission, and then what else can fly.
template <class... Others>
using MissionKernels = std::variant<search::Kernel, cell::Kernel, minefield::Kernel, Others...>;
using AnyKernel = MissionKernels<minefield::FitKernel>;

}  // namespace sortie
