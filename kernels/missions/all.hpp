#pragma once

#include <variant>

#include "kernels/missions/cell/kernel.hpp"
#include "kernels/missions/draws/kernel.hpp"
#include "kernels/missions/guided/kernel.hpp"
#include "kernels/missions/minefield/fit_kernel.hpp"
#include "kernels/missions/minefield/kernel.hpp"
#include "kernels/missions/search/general/kernel.hpp"

// The bodies that are slow to compile, which only the code that flies missions needs.
#ifdef SORTIE_LAUNCHER
#include "kernels/missions/guided/mission.hpp"
#include "kernels/missions/minefield/fit_kernel_body.hpp"
#include "kernels/missions/minefield/mission.hpp"
#include "kernels/missions/search/fleet/fleet.hpp"
#endif

namespace sortie {

/// Every kind of mission, and then what else can fly.
template <class... Others>
using MissionKernels =
    std::variant<search::Kernel, cell::Kernel, minefield::Kernel, guided::Kernel, Others...>;
using AnyKernel = MissionKernels<search::GeneralKernel, minefield::FitKernel, DrawKernel>;

}  // namespace sortie
