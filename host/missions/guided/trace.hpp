#pragma once

#include "host/model/kind.hpp"

namespace sortie::guided {

Json trace(const TraceRequest& request);
Layer tracks(const Settings& scenario, const Json& trace);

}  // namespace sortie::guided
