#pragma once

// From a scenario's `decision` keys to thresholds and tables.

#include "host/missions/risk/thresholds.hpp"
#include "host/missions/search/belief_units.hpp"
#include "host/missions/search/sensor_model.hpp"

namespace sortie::search {

ErrorCosts error_costs(const Settings& scenario, Task task);

/// Whether the paper's symmetric table serves a sensor.
bool follows_the_paper(const Settings& scenario, const SensorPair& pair, Task task);

/// Throws InputError where the mission would end without searching.
void check_entropies(const Settings& scenario, const Terrain& terrain);

/// Of a world and of sensors that are ready.
DecisionParams prepare_decision(const Settings& scenario, const Params& params, int cells,
                                BeliefUnits units, Tables& tables);

RuleTable tabulate_rule(const Settings& scenario, const SensorModel& assumed, Task task,
                        const Params& params, Tables& tables);

/// Works a sensor's rule out ahead for the cells around a vehicle that is on a centre.
void tabulate_rule_by_square(const Params& params, Task task, BeliefUnits units,
                             SensorParams& sensor, Tables& tables);

}  // namespace sortie::search
