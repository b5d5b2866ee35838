#pragma once

#include "host/mission/kind.hpp"

namespace sortie::search {

Json trace(const TraceRequest& request);

}  // namespace sortie::search
