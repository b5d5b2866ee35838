#pragma once

#include "host/model/kind.hpp"

namespace sortie {

const MissionKind& cell_kind();

}  // namespace sortie
