#include "host/missions/area/planner/turns.hpp"

#include <algorithm>
#include <ranges>

namespace sortie::area {
namespace {

struct Pose {
  Vec place, heading;

  /// Of its turn to the left, if the radius is positive, and else to the right.
  [[nodiscard]] Vec centre(double radius) const { return place + radius * left(heading); }
};

/// Goes round a circle until it has a heading. The radius is negative for a turn to the right.
void turn(Line& line, Pose& pose, double radius, const Vec& heading) {
  constexpr double kStep = 0.2;  // In radians, which is too little for a corner.
  const Vec centre = pose.centre(radius);
  const Vec step = unit(std::copysign(kStep, radius));
  const auto is_last = [&] {
    const Vec rest = into_frame(pose.heading, heading);
    return rest.x() >= step.x() && rest.y() * step.y() > -1e-7;
  };
  for (bool ends = false; !ends;) {
    ends = is_last();
    pose.heading = ends ? heading : from_frame(pose.heading, step);
    pose.place = centre - radius * left(pose.heading);
    if ((pose.place - line.end()).norm() > 1e-5 * std::abs(radius)) line.go_to(pose.place);
  }
}

/// Dubins's paths: two turns, with a straight line or the opposite turn between them.
Lines paths_between(const Pose& from, const Pose& to, double radius) {
  Lines paths;
  for (const auto [first, last] :
       std::views::cartesian_product(std::array{radius, -radius}, std::array{radius, -radius})) {
    const Vec way = to.centre(last) - from.centre(first);
    const Vec along = way.norm() > 0 ? way.normalized() : to.heading;
    if (const double squared = way.squaredNorm() - math::square(first - last); squared >= 0) {
      const Vec heading =
          first == last ? along
                        : from_frame(along, Vec(std::sqrt(squared), first - last) / way.norm());
      Line& path = paths.emplace_back(from.place);
      Pose pose = from;
      turn(path, pose, first, heading);
      pose.place += std::sqrt(squared) * heading;
      if (squared > 1e-10 * radius * radius) path.go_to(pose.place);
      turn(path, pose, last, to.heading);
    }
    if (first != last || way.norm() >= 4 * radius) continue;
    const Vec middle =
        from.centre(first) + way / 2 +
        std::copysign(std::sqrt(4 * radius * radius - way.squaredNorm() / 4), first) * left(along);
    Line& path = paths.emplace_back(from.place);
    Pose pose = from;
    turn(path, pose, first, left(middle - from.centre(first)) / (2 * first));
    turn(path, pose, -first, left(middle - to.centre(last)) / (2 * first));
    turn(path, pose, last, to.heading);
  }
  return paths;
}

Line shortest_path(const Pose& from, const Pose& to, double radius, const KeepOuts& keep_outs) {
  return std::ranges::min(paths_between(from, to, radius), {}, [&](const Line& path) {
    const Polyline points = path.points();
    const bool is_blocked =
        std::ranges::adjacent_find(points, [&](const Vec& first, const Vec& second) {
          return keep_outs.blocks(first, second);
        }) != points.end();
    return std::pair(is_blocked, path.cost());
  });
}

}  // namespace

Line with_turn_radius(const Line& line, double radius, const KeepOuts& keep_outs) {
  constexpr double kMostExcess =
      1.1;  // A point of a curve is passed over if the path to it is so much longer,
  constexpr double kMostPassedOver = 8;  // up to this many radii.
  Line flown{.start = line.start};
  std::optional<Pose> pose;
  double passed_over = 0;
  const auto is_join = [&](std::size_t step) {
    return step >= line.steps.size() || line.steps[step].is_join;
  };
  for (const auto [index, step] : std::views::enumerate(line.steps)) {
    const Vec& from = line.point(index);
    const Vec heading = (step.to - from).normalized();
    if (!pose) pose = Pose{.place = from, .heading = heading};
    passed_over += step.cost;
    if (step.is_join) continue;
    const bool is_lane = is_join(index - 1) && is_join(index + 1);
    const Pose next{.place = is_lane ? from : Vec((from + step.to) / 2), .heading = heading};
    const Line path = shortest_path(*pose, next, radius, keep_outs);
    if (!is_lane && path.cost() > kMostExcess * passed_over &&
        passed_over < kMostPassedOver * radius)
      continue;
    for (const Line::Step& part : path.steps) flown.go_to(part.to);
    pose = next;
    passed_over = is_lane ? 0 : step.cost / 2;
    if (is_lane) flown.go_to(pose->place = step.to);
  }
  return flown;
}

}  // namespace sortie::area
