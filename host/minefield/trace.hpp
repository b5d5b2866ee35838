#pragma once

#include "host/mission/kind.hpp"

namespace sortie::minefield {

Json trace(const TraceRequest& request);

}  // namespace sortie::minefield
