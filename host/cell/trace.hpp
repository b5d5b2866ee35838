#pragma once

#include "host/mission/kind.hpp"

namespace sortie::cell {

Json trace(const TraceRequest& request);

}  // namespace sortie::cell
