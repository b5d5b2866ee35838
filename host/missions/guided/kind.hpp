#pragma once

#include "host/model/kind.hpp"

namespace sortie {

const MissionKind& guided_kind();

}  // namespace sortie
