#pragma once

#include <vector>

#include "host/missions/area/routes/line.hpp"
#include "host/missions/area/setting/crossings.hpp"
#include "host/missions/area/setting/plane.hpp"
#include "host/missions/area/setting/points.hpp"

namespace sortie::area {

/// The polygons that no route enters, and the shortest ways round them.
class KeepOuts {
 public:
  KeepOuts(const Region& region, const Plane& plane);

  [[nodiscard]] bool holds(const Vec& place) const;
  [[nodiscard]] bool blocks(const Vec& from, const Vec& to) const;
  /// Whether both places are free, and some way leads from one to the other.
  [[nodiscard]] bool connects(const Vec& from, const Vec& to) const;
  /// The parts of a span that stay clear. It lies on the line from `origin` along the unit vector
  /// `way`.
  [[nodiscard]] std::vector<Span> clear_parts(const Vec& origin, const Vec& way, Span span) const;

  /// The shortest, as joins. Throws InputError if there is none.
  [[nodiscard]] Line way_between(const Vec& from, const Vec& to) const;
  /// The line's clear parts, joined by such ways.
  [[nodiscard]] Line avoided_by(const Line& line) const;

 private:
  /// A shortest way bends only at convex corners.
  struct Corner {
    Vec place;          // A little outside it.
    Vec before, after;  // Along its two edges.

    [[nodiscard]] bool is_grazed_along(const Vec& way) const;
  };

  void add_corners(const Ring& ring, bool is_hole);
  [[nodiscard]] std::vector<Span> parts_inside(const Vec& origin, const Vec& way, Span span) const;
  /// The innermost hole that holds a place, or null.
  [[nodiscard]] const Boundary* hole_around(const Vec& place) const;
  [[nodiscard]] Polyline corners_between(const Vec& from, const Vec& to) const;

  const Plane& plane_;
  std::vector<Crossings> polygons_;
  std::vector<Boundary> holes_;  // The smallest first.
  std::vector<Corner> corners_;
  double margin_ = 0;
};

}  // namespace sortie::area
