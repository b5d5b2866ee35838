#pragma once

#include <cstdint>

#include "host/json.hpp"
#include "host/mission/plan.hpp"

namespace sortie::minefield {

Json trace(const Plan& plan, std::uint64_t seed, std::uint64_t number);

}  // namespace sortie::minefield
