#pragma once

#include "host/model/kind.hpp"

namespace sortie::search {

void narrow_ranges(const Settings& scenario, MetricRanges& ranges);
double unseen_effort(const MetricInfo& metric, const MetricRanges& ranges,
                     std::span<const Extremes> sample);

}  // namespace sortie::search
