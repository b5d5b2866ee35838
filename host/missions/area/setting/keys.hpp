#pragma once

#include <vector>

#include "host/config/key.hpp"

namespace sortie::area {

inline constexpr int kMostVehicles = 250;

const std::vector<Key>& keys();

}  // namespace sortie::area
