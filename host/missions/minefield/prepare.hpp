#pragma once

#include "host/config/settings.hpp"
#include "host/model/kind.hpp"

namespace sortie::minefield {

/// Checks the keys against each other, and sizes the workspace for the largest field.
Plan prepare(const Settings& settings);

/// A bound on the width and the height of the box around a field and its window, in metres.
double longest_side(const Scenario& scenario);

CurveAxes curve_axes(const Settings& settings, int model_version);
void narrow_ranges(const Settings& settings, MetricRanges& ranges);

}  // namespace sortie::minefield
