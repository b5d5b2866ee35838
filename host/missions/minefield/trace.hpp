#pragma once

#include "host/model/kind.hpp"

namespace sortie::minefield {

Json trace(const TraceRequest& request);

}  // namespace sortie::minefield
