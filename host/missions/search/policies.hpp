#pragma once

// What the policies need worked out before a mission.

#include "host/missions/search/sensor_model.hpp"
#include "host/missions/search/terrain.hpp"

namespace sortie::search {

int policy_index(const Settings& scenario);

/// Fills in the policy and the sectors, once the rest is ready.
void prepare_policy(const Settings& scenario, const Terrain& terrain,
                    const std::array<SensorPair, 2>& sensors, GeneralParams& params,
                    Tables& tables);

}  // namespace sortie::search
