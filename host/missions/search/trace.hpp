#pragma once

#include "host/model/kind.hpp"

namespace sortie::search {

Json trace(const TraceRequest& request);
Layer tracks(const Settings& scenario, const Json& trace);

}  // namespace sortie::search
