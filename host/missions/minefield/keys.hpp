#pragma once

#include <vector>

#include "host/config/settings.hpp"
#include "kernels/missions/minefield/model/scenario.hpp"

namespace sortie::minefield {

std::vector<Key> keys();

/// The ranges of the keys that are set. What follows from other keys is left to `prepare`.
Scenario read_scenario(const Settings& settings);

}  // namespace sortie::minefield
