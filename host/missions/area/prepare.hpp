#pragma once

#include "host/model/kind.hpp"

namespace sortie::area {

Plan prepare(const Settings& scenario);
void narrow_ranges(const Settings& scenario, MetricRanges& ranges);
CurveAxes curve_axes(const Settings& scenario, int model_version);

}  // namespace sortie::area
