#pragma once

#include <variant>

#include "kernels/cell/kernel.hpp"
#include "kernels/search/kernel.hpp"

namespace sortie {

/// Every kind of mission. The launchers and the host's list of kinds follow from this one.
using AnyKernel = std::variant<search::Kernel, cell::Kernel>;

}  // namespace sortie
