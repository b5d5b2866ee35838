#pragma once

#include "host/mission/plan.hpp"

namespace sortie::search {

struct SensorSettings {
  double range = 0;
  double peak_accuracy = 0;
  double gate = 0;
};

SensorParams prepare_sensor(const SensorSettings& settings, Extent world, Tables& tables);

/// The cells of `disc` at no more than `distance`.
Disc narrowed(Disc disc, double distance);

}  // namespace sortie::search
