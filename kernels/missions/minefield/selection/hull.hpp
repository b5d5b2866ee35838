#pragma once

// Estimates of the points' scale and of the searched ground, from the points alone.

#include <cassert>

#include "kernels/core/sort_key.hpp"
#include "kernels/core/team.hpp"
#include "kernels/geometry/window.hpp"
#include "kernels/missions/minefield/model/fit_settings.hpp"

namespace sortie::minefield {

/// The median distance to a point's nearest neighbour. `keys` has room for each point.
template <LaneTeam Team>
SORTIE_OUTLINED double typical_distance(const Team& team, const Vec* points, int count,
                                        std::uint64_t* keys) {
  team.for_each_index(count, [&](int point) SORTIE_LAMBDA {
    double nearest = 1e30;
    for (int other = 0; other < count; ++other) {
      if (other != point) nearest = min(nearest, (points[other] - points[point]).squaredNorm());
    }
    keys[point] = sort_key(float_bits(static_cast<float>(nearest)), point);
  });
  team.sort(keys, count);
  return ::sqrt(static_cast<double>(float_from_bits(order_in(keys[count / 2]))));
}

/// The next corner of the convex hull, counter-clockwise.
SORTIE_INLINE int next_corner(const Vec* points, int count, int corner) {
  int next = corner == 0 ? 1 : 0;
  for (int point = 0; point < count; ++point) {
    const Vec best = points[next] - points[corner];
    const Vec offset = points[point] - points[corner];
    const double side = left(best).dot(offset);
    const double rounding = 1e-9 * (best.squaredNorm() + offset.squaredNorm());
    if (side < -rounding || (side <= rounding && offset.dot(best) > best.squaredNorm()))
      next = point;
  }
  return next;
}

/// The convex hull of two or more distinct points, grown by `margin`.
SORTIE_OUTLINED Outline padded_hull(const Vec* points, int count, double margin, Edge* edges) {
  assert(count >= 2 && margin >= 0);
  int first = 0;
  for (int point = 1; point < count; ++point) {
    if ((points[point] - points[0]).squaredNorm() > (points[first] - points[0]).squaredNorm())
      first = point;
  }
  const auto direction = [&](int from, int to) SORTIE_LAMBDA -> Vec {
    const Vec offset = points[to] - points[from];
    return offset / ::sqrt(offset.squaredNorm());
  };
  Outline outline{.edges = edges};
  const auto add = [&](const Vec& corner) SORTIE_LAMBDA { edges[outline.count++].to = corner; };

  int corner = next_corner(points, count, first);
  Vec in = direction(first, corner);
  for (const int last = corner; outline.count + 3 <= most_hull_edges(count);) {
    const int next = next_corner(points, count, corner);
    const Vec out = direction(corner, next);
    constexpr double kCos60Degrees = 0.5;
    if (in.dot(out) > kCos60Degrees) {
      add(points[corner] - margin / (1 + in.dot(out)) * left(in + out));
    } else {  // A mitre would reach too far.
      add(points[corner] - margin * left(in));
      add(points[corner] + margin / ::sqrt((in - out).squaredNorm()) * (in - out));
      add(points[corner] - margin * left(out));
    }
    in = out;
    corner = next;
    if (corner == last) break;
  }
  for (int index = 0; index < outline.count; ++index) {
    Edge& edge = edges[index];
    edge.from = edges[(index + outline.count - 1) % outline.count].to;
    outline.area += left(edge.from - points[0]).dot(edge.to - points[0]) / 2;
  }
  return outline;
}

}  // namespace sortie::minefield
