#pragma once

#include "host/model/kind.hpp"

namespace sortie {

const MissionKind& search_kind();

}  // namespace sortie
