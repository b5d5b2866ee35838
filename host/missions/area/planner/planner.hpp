#pragma once

#include "host/missions/area/routes/keep_outs.hpp"
#include "host/missions/area/setting/setting.hpp"

namespace sortie::area {

/// The lines with the greatest `success` that it finds within the budget, which is finite. They
/// begin at the vehicles' starts, and have no joins, so as waypoints they give the same results.
Lines optimized(const Setting& setting, const KeepOuts& keep_outs);

}  // namespace sortie::area
