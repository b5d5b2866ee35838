#pragma once

// From a sensor's model to its footprint, its gate and its tables.

#include "host/missions/search/belief_units.hpp"
#include "host/model/plan.hpp"

namespace sortie::search {

/// A sensor counts as blind where its contrast, pd - pfa, is below its peak over this. A tenth of
/// the contrast is about a hundredth of the information.
inline constexpr double kBlindDivisor = 10;

Disc footprint_of(const SensorModel& assumed);

/// Its footprint and its gate, as the vehicle believes them to be.
SensorParams outline_sensor(const SensorModel& assumed, double gate);

/// Fills in the sensor's table, as far as its footprint.
void tabulate_looks(const SensorPair& pair, Extent world, BeliefUnits units, SensorParams& sensor,
                    Tables& tables);

/// The distance past which no cell of the world is seen.
double farthest_look(double range, Extent world);

/// The nearest float that is not above a positive limit, so that nothing passes the limit by
/// rounding.
float rounded_down(double value);

/// The cells of `disc` at no more than `distance`.
Disc narrowed(Disc disc, double distance);

}  // namespace sortie::search
