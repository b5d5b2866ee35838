#pragma once

#include <vector>

#include "host/config/settings.hpp"

namespace sortie::search {

const std::vector<Key>& keys();

/// Whether the policy flies lanes.
Condition sweeps();

}  // namespace sortie::search
