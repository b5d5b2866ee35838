#pragma once

#include <variant>

#include "kernels/cell/kernel.hpp"
#include "kernels/minefield/kernel.hpp"
#include "kernels/search/kernel.hpp"

// The bodies that are slow to compile, which only the code that flies missions needs.
#ifdef SORTIE_LAUNCHER
#include "kernels/minefield/mission.hpp"
#endif

namespace sortie {

/// Every kind of mission. The launchers and the host's list of kinds follow from this one.
using AnyKernel = std::variant<search::Kernel, cell::Kernel, minefield::Kernel>;

}  // namespace sortie
