#pragma once

#include "host/config/settings.hpp"
#include "host/model/kind.hpp"

namespace sortie::guided {

inline constexpr int kModelVersion = 4;

/// The `search` scenario of its vehicle, on a square of `side` cells.
Settings search_scenario(const Settings& scenario, int side);

Plan prepare(const Settings& scenario);

CurveAxes curve_axes(const Settings& scenario, int model_version);
void narrow_ranges(const Settings& scenario, MetricRanges& ranges);

}  // namespace sortie::guided
