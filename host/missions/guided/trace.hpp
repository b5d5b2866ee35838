#pragma once

#include "host/model/kind.hpp"

namespace sortie::guided {

Json trace(const TraceRequest& request);

}  // namespace sortie::guided
