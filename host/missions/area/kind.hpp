#pragma once

#include "host/model/kind.hpp"

namespace sortie {

const MissionKind& area_kind();

}  // namespace sortie
