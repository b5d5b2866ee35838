#pragma once

#include "host/model/kind.hpp"

namespace sortie {

const MissionKind& minefield_kind();

}  // namespace sortie
