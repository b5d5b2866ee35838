#pragma once

#include "host/mission/kind.hpp"

namespace sortie::search {

void narrow_ranges(const Settings& scenario, MetricRanges& ranges);

}  // namespace sortie::search
