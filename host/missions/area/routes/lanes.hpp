#pragma once

// Parallel lanes, flown to and fro.

#include <span>
#include <vector>

#include "host/missions/area/routes/keep_outs.hpp"

namespace sortie::area {

struct Lanes {
  static constexpr int kMost = 100'000;

  Vec heading;
  double spacing;
  double leftmost;  // How far the first lies to the right of the line through (0, 0).
  std::vector<std::vector<Span>> pieces{};  // Of each lane, in their order along the heading.

  /// As many as cover the corners, and centred on them. They have no pieces yet.
  static Lanes across(const Polyline& corners, const Vec& heading, double spacing);
  /// Each runs as far as the region does within half a spacing of it.
  static Lanes over(const Region& region, const Vec& heading, double spacing);

  [[nodiscard]] Vec place_of(std::size_t lane, double along) const {
    return from_frame(heading, {along, -(leftmost + static_cast<double>(lane) * spacing)});
  }
  void cut_at(const KeepOuts& keep_outs);
  /// Blocks of neighbours, as equal as can be and the larger first. None is without a piece.
  [[nodiscard]] std::vector<Lanes> blocks(int count) const;
  /// A line over all pieces, from the leftmost. Its joins may still cross keep-outs.
  [[nodiscard]] Line flown(double turn_radius, const KeepOuts& keep_outs) const;
};

/// The heading across which a region is narrowest.
Vec heading_of_fewest_lanes(const Region& region);

/// The length of a turn into a lane that lies `spacing` to one side.
double u_turn_length(double spacing, double radius);

}  // namespace sortie::area
