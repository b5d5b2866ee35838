#pragma once

#include <cstdint>

#include "host/json.hpp"
#include "host/mission/plan.hpp"

namespace sortie::cell {

Json trace(const Plan& plan, std::uint64_t seed, std::uint64_t number);

}  // namespace sortie::cell
