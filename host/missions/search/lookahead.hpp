#pragma once

#include <array>

#include "host/missions/search/sensor_model.hpp"
#include "host/model/plan.hpp"
#include "kernels/missions/search/scenario/params.hpp"

namespace sortie::search {

/// Tabulates the moves that the `lookahead` policy weighs, and what a look gains at each distance.
void plan_lookahead(const Settings& scenario, const std::array<SensorPair, 2>& sensors,
                    Params& params, Tables& tables);

}  // namespace sortie::search
