#pragma once

#include "host/missions/area/routes/line.hpp"
#include "host/missions/area/setting/setting.hpp"
#include "host/model/planner.hpp"

namespace sortie::area {

/// Asks a user's own planner for each vehicle's waypoints. Throws InputError unless it gives them.
std::vector<Polyline> routes_by(const Planner& planner, const Setting& setting);

}  // namespace sortie::area
