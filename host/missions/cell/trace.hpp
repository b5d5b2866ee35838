#pragma once

#include "host/model/kind.hpp"

namespace sortie::cell {

Json trace(const TraceRequest& request);

}  // namespace sortie::cell
