#pragma once

// The search patterns of the IAMSAR Manual, with a line for each vehicle. They turn to the right.

#include <optional>

#include "host/missions/area/routes/keep_outs.hpp"
#include "host/missions/area/setting/setting.hpp"

namespace sortie::area {

/// What is not given takes its default from the setting.
struct Pattern {
  double spacing;
  std::optional<double> heading{}, radius{};
  std::optional<Vec> centre{};
};

Lines lawnmower(const Setting& setting, const Pattern& pattern, const KeepOuts& keep_outs);
Lines expanding_square(const Setting& setting, const Pattern& pattern);
Lines sector(const Setting& setting, const Pattern& pattern);
Lines spiral(const Setting& setting, const Pattern& pattern);

}  // namespace sortie::area
