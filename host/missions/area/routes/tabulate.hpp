#pragma once

#include "host/missions/area/routes/line.hpp"
#include "host/missions/area/setting/setting.hpp"

namespace sortie::area {

struct TabulatedSearch : Tabulated {
  double seconds_looking = 0;  // Of all sensors together.
};

/// The setting with these routes, and with whatever lets the kernel find an object's passes
/// soonest.
TabulatedSearch tabulate_search(const Setting& setting, const Lines& lines);

}  // namespace sortie::area
