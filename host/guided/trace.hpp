#pragma once

#include "host/mission/kind.hpp"

namespace sortie::guided {

Json trace(const TraceRequest& request);

}  // namespace sortie::guided
