#pragma once

#include <vector>

#include "host/missions/area/routes/line.hpp"
#include "host/missions/area/setting/setting.hpp"

namespace sortie::area {

/// A straight part of a route, on which the sensor is looking.
struct Segment {
  Vec from, to;
  double start, seconds;
  int vehicle;
  int draw;  // Of the navigation error.
  bool begins_stretch, ends_stretch;

  [[nodiscard]] double length() const { return (to - from).norm(); }
  [[nodiscard]] Vec heading() const { return (to - from).normalized(); }
};

/// In the order of the vehicles, and then of time. Points that make no difference are dropped.
std::vector<Segment> segments_of(const Setting& setting, const Lines& lines);

}  // namespace sortie::area
