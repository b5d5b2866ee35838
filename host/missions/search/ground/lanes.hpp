#pragma once

// The straight lanes of a sweep at one heading, clipped to an area. All lengths are in cells.

#include <optional>
#include <vector>

#include "host/missions/search/ground/search_area.hpp"

namespace sortie::search {

/// A stretch of a lane, in the direction in which it is flown.
struct Segment {
  Point from, to;
};

struct LaneRules {
  Point heading;       // A unit vector.
  double spacing = 0;  // The most between two lanes; at least 1.
  /// For a heading along an axis: each lane runs over a row of cells' centres, and never between
  /// two.
  bool over_centres = false;
  std::optional<Point> start{};  // The sweep begins at the corner that is nearest to this.

  [[nodiscard]] bool is_along_an_axis() const { return heading.x == 0 || heading.y == 0; }
};

/// Parallel lanes, evenly spread so that the last swath is no wider than the others.
std::vector<Segment> parallel_lanes(const SearchArea& area, const LaneRules& rules);

/// An inward spiral. Each lane takes one swath off a side of what is left, from end to end, so the
/// corners are covered too.
std::vector<Segment> spiral_lanes(const SearchArea& area, const LaneRules& rules);

}  // namespace sortie::search
