#include "host/missions/area/routes/keep_outs.hpp"

#include <algorithm>
#include <queue>
#include <ranges>
#include <tuple>

#include "host/base/error.hpp"
#include "host/missions/area/setting/points.hpp"

namespace sortie::area {

KeepOuts::KeepOuts(const Region& region, const Plane& plane) : plane_(plane) {
  if (region.empty()) return;
  // Routes stay clear by more than an exported one is rounded, unless the keep-outs are tiny.
  constexpr double kMargin = 0.05;
  constexpr double kMostShareOfSize = 1e-3;
  const Window box = box_around(corners_of(region));
  margin_ = std::min(kMargin, kMostShareOfSize * (box.high - box.low).maxCoeff());
  for (const Polygon& polygon : region) {
    polygons_.emplace_back(Region{polygon});
    add_corners(polygon.outline, false);
    for (const Ring& hole : polygon.holes) {
      holes_.emplace_back(Region{{.outline = hole}});
      add_corners(hole, true);
    }
  }
  std::ranges::stable_sort(holes_, {}, [](const Boundary& hole) { return hole.outline().area; });
}

void KeepOuts::add_corners(const Ring& ring, bool is_hole) {
  const auto at = [&](std::size_t index) -> const Vec& { return ring[index % ring.size()]; };
  double winding = 0;
  for (std::size_t index = 0; index < ring.size(); ++index)
    winding += left(at(index) - at(0)).dot(at(index + 1) - at(0));
  for (std::size_t index = 1; index <= ring.size(); ++index) {
    const Vec before = (at(index - 1) - at(index)).normalized();
    const Vec after = (at(index + 1) - at(index)).normalized();
    const double turn = left(after).dot(before) * winding;
    if (is_hole ? turn < 0 : turn > 0)
      corners_.emplace_back(at(index) - margin_ * (before + after).normalized(), before, after);
  }
}

bool KeepOuts::Corner::is_grazed_along(const Vec& way) const {
  constexpr double kSlant = 0.2;  // The margin turns a short way by up to about this many radians.
  const double first = left(way).dot(before);
  const double second = left(way).dot(after);
  return first * second >= 0 ||
         std::min(first * first, second * second) < kSlant * kSlant * way.squaredNorm();
}

std::vector<Span> KeepOuts::parts_inside(const Vec& origin, const Vec& way, Span span) const {
  const Vec low = (origin + span.low * way).cwiseMin(origin + span.high * way);
  const Vec high = (origin + span.low * way).cwiseMax(origin + span.high * way);
  std::vector<Span> inside;
  for (const Crossings& polygon : polygons_) {
    const Window& box = polygon.box();
    if ((box.high - low).minCoeff() < 0 || (high - box.low).minCoeff() < 0) continue;
    const std::vector<double> crossings = polygon.along(origin, way);
    for (const auto pair : crossings | std::views::chunk(2)) {
      // A way that only touches a keep-out does not enter it.
      if (std::min(pair[1], span.high) - std::max(pair[0], span.low) > 1e-3 * margin_)
        inside.emplace_back(pair[0], pair[1]);
    }
  }
  std::ranges::sort(inside, {}, &Span::low);
  return inside;
}

bool KeepOuts::holds(const Vec& place) const {
  return std::ranges::any_of(polygons_,
                             [&](const Crossings& each) { return each.encloses(place); });
}

bool KeepOuts::blocks(const Vec& from, const Vec& to) const {
  return !polygons_.empty() &&
         !parts_inside(from, (to - from).normalized(), {.low = 0, .high = (to - from).norm()})
              .empty();
}

const Boundary* KeepOuts::hole_around(const Vec& place) const {
  const auto found = std::ranges::find_if(
      holes_, [&](const Boundary& hole) { return encloses(hole.outline(), place); });
  return found == holes_.end() ? nullptr : &*found;
}

bool KeepOuts::connects(const Vec& from, const Vec& to) const {
  return !holds(from) && !holds(to) && hole_around(from) == hole_around(to);
}

std::vector<Span> KeepOuts::clear_parts(const Vec& origin, const Vec& way, Span span) const {
  std::vector<Span> clear;
  for (const Span& inside : parts_inside(origin, way, span)) {
    if (inside.low - margin_ > span.low) clear.emplace_back(span.low, inside.low - margin_);
    span.low = inside.high + margin_;
  }
  if (span.low < span.high) clear.push_back(span);
  return clear;
}

/// A* among the corners. A step is tested for being clear only once it is the most promising.
Polyline KeepOuts::corners_between(const Vec& from, const Vec& to) const {
  const std::size_t goal = corners_.size();
  const std::size_t source = goal + 1;
  const auto place_of = [&](std::size_t node) -> const Vec& {
    if (node < goal) return corners_[node].place;
    return node == goal ? to : from;
  };
  const auto is_grazed = [&](std::size_t node, const Vec& way) {
    return node >= goal || corners_[node].is_grazed_along(way);
  };
  using Entry =
      std::tuple<double, double, std::size_t, std::size_t>;  // Least in all, so far, node, parent.
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open;
  std::vector<std::optional<std::size_t>> parents(source + 1);
  if (hole_around(from) == hole_around(to)) open.emplace(0, 0, source, source);
  while (!open.empty() && !parents[goal]) {
    const auto [least, so_far, node, parent] = open.top();
    open.pop();
    if (parents[node] || blocks(place_of(parent), place_of(node))) continue;
    parents[node] = parent;
    for (std::size_t next = 0; next <= goal; ++next) {
      const Vec way = place_of(next) - place_of(node);
      if (!parents[next] && is_grazed(node, way) && is_grazed(next, way))
        open.emplace(so_far + way.norm() + (to - place_of(next)).norm(), so_far + way.norm(), next,
                     node);
    }
  }
  if (!parents[goal]) {
    const Vec here = plane_.to_user(from);
    const Vec there = plane_.to_user(to);
    throw InputError(
        "area.keep_out walls off [{:.8g}, {:.8g}] from [{:.8g}, {:.8g}], and the route must reach "
        "both; "
        "leave a way through, or keep vehicle.start and the search on one side",
        here.x(), here.y(), there.x(), there.y());
  }
  Polyline way;
  for (std::size_t node = goal; node != source; node = parents[node].value())
    way.push_back(place_of(node));
  std::ranges::reverse(way);
  return way;
}

Line KeepOuts::way_between(const Vec& from, const Vec& to) const {
  Line way{.start = from};
  for (const Vec& corner : blocks(from, to) ? corners_between(from, to) : Polyline{to})
    way.join_to(corner);
  return way;
}

Line KeepOuts::avoided_by(const Line& line) const {
  if (polygons_.empty()) return line;
  std::optional<Line> clear;
  double turning = 0;  // What the joins since the last leg cost beyond their length.
  const auto reach = [&](const Vec& place) {
    if (!clear) clear = Line{.start = place};
    for (const Line::Step& step : way_between(clear->end(), place).steps)
      clear->join_to(step.to, std::exchange(turning, 0));
  };
  if (!holds(line.start)) reach(line.start);
  for (const auto [index, step] : std::views::enumerate(line.steps)) {
    const Vec& from = line.point(index);
    const double length = (step.to - from).norm();
    if (step.is_join) {
      turning += step.cost - length;
      continue;
    }
    const Vec way = (step.to - from) / length;
    for (const auto [low, high] : clear_parts(from, way, {.low = 0, .high = length})) {
      reach(from + low * way);
      clear.value().go_to(high == length ? step.to : Vec(from + high * way));
    }
  }
  if (!clear) throw InputError("area.keep_out covers the whole route; leave it some ground");
  return *clear;
}

}  // namespace sortie::area
