#pragma once

#include "host/model/kind.hpp"

namespace sortie::area {

/// The ground, the routes, the maps before and after, and the mission's objects through time.
Json trace(const TraceRequest& request);
Layer tracks(const Settings& scenario, const Json& trace);
/// The lateral range curve.
Json illustrate(const Settings& scenario);

}  // namespace sortie::area
