#pragma once

#include "host/model/kind.hpp"

namespace sortie::search {

Json trace(const TraceRequest& request);

}  // namespace sortie::search
