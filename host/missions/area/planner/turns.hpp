#pragma once

#include "host/missions/area/routes/keep_outs.hpp"

namespace sortie::area {

/// A line like this one that never turns tighter than `radius`. Its lanes stay where they are. Its
/// turns stay out of the keep-outs where they can.
Line with_turn_radius(const Line& line, double radius, const KeepOuts& keep_outs);

}  // namespace sortie::area
