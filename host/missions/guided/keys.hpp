#pragma once

#include <vector>

#include "host/config/settings.hpp"

namespace sortie::guided {

/// Those of the field are the `minefield` mission's, and those of the vehicle the `search` one's.
std::vector<Key> keys();

}  // namespace sortie::guided
