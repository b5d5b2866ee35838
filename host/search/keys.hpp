#pragma once

#include <vector>

#include "host/study/settings.hpp"

namespace sortie::search {

const std::vector<Key>& keys();

}  // namespace sortie::search
