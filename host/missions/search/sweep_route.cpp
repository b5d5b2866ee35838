#include "host/missions/search/sweep_route.hpp"

#include <algorithm>
#include <cmath>

#include "host/missions/search/sensors.hpp"
#include "kernels/core/special.hpp"

namespace sortie::search {
namespace {

constexpr double kMarginInside = 1 - 1e-3;  // Keeps a cell from lying on the very edge of a look.

Point heading_at(double degrees) {
  const double half_turn = degrees - 180 * std::floor(degrees / 180);
  if (half_turn == 0) return {.x = 1, .y = 0};
  if (half_turn == 90) return {.x = 0, .y = 1};
  const auto [cos, sin] = math::cos_sin(half_turn * math::kDegree);
  return {.x = cos, .y = sin};
}

/// The heading across which a convex polygon is narrowest. It is that of one of its edges.
Point narrowest_heading(const std::vector<Point>& hull) {
  Point best = heading_at(0);
  double least = HUGE_VAL;
  for (std::size_t index = 0; index < hull.size(); ++index) {
    const Point from = hull[index];
    const Point to = hull[(index + 1) % hull.size()];
    const double length = distance_between(from, to);
    const Point unit{.x = (to.x - from.x) / length, .y = (to.y - from.y) / length};
    double breadth = 0;
    for (const Point corner : hull)
      breadth = std::max(breadth, unit.x * (corner.y - from.y) - unit.y * (corner.x - from.x));
    if (breadth >= least) continue;
    least = breadth;
    best = unit;
  }
  return best;
}

/// The headings to choose from. The first runs along the longer side of the area's bounds.
std::vector<Point> headings_for(const SearchArea& area, const SweepRules& rules) {
  constexpr int kEveryDegrees = 15;
  if (rules.heading_deg) return {heading_at(*rules.heading_deg)};
  const int longer = area.bounds().height() > area.bounds().width() ? 90 : 0;
  std::vector<Point> headings{heading_at(longer)};
  if (area.fills_its_bounds()) return headings;
  headings.push_back(heading_at(longer + 90));
  if (rules.range < 1) return headings;  // So short a sensor must pass over the cells' centres.
  headings.push_back(narrowest_heading(area.hull()));
  for (int degrees = 0; degrees < 180; degrees += kEveryDegrees) {
    if (degrees % 90 != 0) headings.push_back(heading_at(degrees));
  }
  return headings;
}

struct Pattern {
  LaneRules lanes;
  double stride;
};

Pattern lanes_at(Point heading, const SearchArea& area, const SweepRules& rules) {
  LaneRules between{.heading = heading, .start = rules.start};
  between.spacing = rules.spacing_for(between.is_along_an_axis());
  LaneRules over = between;
  over.over_centres = between.is_along_an_axis();
  const double breadth = heading.x == 0 ? area.bounds().width() : area.bounds().height();
  const double stride = rules.stride_for(over, breadth);
  // An even spacing leaves a row half a spacing away from lanes over centres, and none that far
  // from lanes between two rows.
  const bool leaves_a_row_unseen =
      std::floor(std::min(std::ceil(over.spacing - 1e-6), breadth) / 2) > rules.range;
  if (const double longer = rules.stride_for(between, breadth);
      rules.spacing &&
      (longer > stride || (leaves_a_row_unseen && between.spacing / 2 <= rules.range)))
    return {between, longer};
  return {over, stride};
}

/// The steps that its lanes take, counting one spacing for each turn.
double steps_for(const SearchArea& area, const Pattern& layout) {
  double length = 0;
  for (const auto [from, to] : parallel_lanes(area, layout.lanes))
    length += distance_between(from, to) + layout.lanes.spacing;
  return length / layout.stride;
}

Pattern best_lanes(const SearchArea& area, const SweepRules& rules) {
  constexpr double kClearlyShorter = 0.98;  // So that near ties keep to the axes.
  const std::vector<Point> headings = headings_for(area, rules);
  Pattern best = lanes_at(headings.front(), area, rules);
  if (headings.size() == 1) return best;
  double least = steps_for(area, best);
  for (const Point heading : std::span(headings).subspan(1)) {
    const Pattern layout = lanes_at(heading, area, rules);
    const double steps = steps_for(area, layout);
    if (steps >= kClearlyShorter * least) continue;
    least = steps;
    best = layout;
  }
  return best;
}

double length_of(const std::vector<Segment>& segments) {
  double length = 0;
  Point place = segments.front().from;
  for (const auto [from, to] : segments) {
    length += distance_between(place, from) + distance_between(from, to);
    place = to;
  }
  return length;
}

/// From each segment's end, on to the nearest end of one that is left. So an island, or one side of
/// a bay, is finished before the next.
std::vector<Segment> nearest_first(std::vector<Segment> segments) {
  for (auto next = segments.begin() + 1; next != segments.end(); ++next) {
    const Point here = std::prev(next)->to;
    const auto away = [&](Point end) {
      return math::square(end.x - here.x) + math::square(end.y - here.y);
    };
    const auto nearest = std::ranges::min_element(
        next, segments.end(), {},
        [&](const Segment& each) { return std::min(away(each.from), away(each.to)); });
    if (away(nearest->to) < away(nearest->from)) std::swap(nearest->from, nearest->to);
    std::iter_swap(next, nearest);
  }
  return segments;
}

/// Adds a segment, moved into `box` wherever it leaves it. That takes it no further from any cell.
void add_within(Box box, Segment segment, std::vector<Point>& corners) {
  const auto [from, to] = segment;
  const Point low = centre_of(cell_id(box.left, box.bottom));
  const Point high = centre_of(cell_id(box.right - 1, box.top - 1));
  std::vector<double> bends{0, 1};
  for (const auto coordinate : {&Point::x, &Point::y}) {
    for (const double edge : {low.*coordinate, high.*coordinate}) {
      if ((from.*coordinate - edge) * (to.*coordinate - edge) < 0)
        bends.push_back((edge - from.*coordinate) / (to.*coordinate - from.*coordinate));
    }
  }
  std::ranges::sort(bends);
  for (const double share : bends) {
    constexpr double kSamePlace = 1e-6;
    const auto [x, y] = part_way(from, to, share);
    const Point corner{.x = std::clamp(x, low.x, high.x), .y = std::clamp(y, low.y, high.y)};
    if (corners.empty() || distance_between(corners.back(), corner) > kSamePlace)
      corners.push_back(corner);
  }
}

/// A route that spans two blind radii has a place outside each cell's blind zone. A shorter one
/// goes on towards the world's farthest corner, and if that is too near, towards the opposite one.
void add_run_out(std::vector<Point>& corners, double blind_radius, Extent world) {
  constexpr double kRadii = 2.5;  // Two, with room for the rounding of places to cells.
  const double span = kRadii * blind_radius;
  const Point first = corners.front();
  if (std::ranges::any_of(corners,
                          [&](Point corner) { return distance_between(first, corner) >= span; }))
    return;
  const Point last = centre_of(cell_id(world.width - 1, world.height - 1));
  const Point farthest{.x = 2 * first.x < last.x ? last.x : 0,
                       .y = 2 * first.y < last.y ? last.y : 0};
  const double room = distance_between(first, farthest);
  corners.push_back(room > span ? part_way(first, farthest, span / room) : farthest);
  if (room < span) corners.push_back({.x = last.x - farthest.x, .y = last.y - farthest.y});
}

}  // namespace

/// The blind zone reaches to where the sensor first has half of its peak contrast.
SweepRules::SweepRules(const Settings& scenario, const SensorModel& sensor, double cell_size)
    : range(std::sqrt(std::min<double>(footprint_of(sensor).most_squared, 1e12))),
      sweep_width(sensor.sweep_width()),
      blind_radius(sensor.nearest_with(0.5, sensor.range)),
      speed(std::max(std::floor(range), 1.0)) {
  if (scenario.has("vehicle.max_speed"))
    speed = std::min(2 * speed, scenario.number("vehicle.max_speed") *
                                    scenario.number("vehicle.step_seconds") / cell_size);
  if (scenario.has("policy.spacing"))
    spacing = scenario.number("policy.spacing") / cell_size * (1 + 1e-12);
  if (scenario.has("policy.heading_deg")) heading_deg = scenario.number("policy.heading_deg");
}

double SweepRules::spacing_for(bool along_an_axis) const {
  const double aside = std::sqrt(std::max(range * range - speed * speed / 4, range * range / 2));
  const double usual = along_an_axis ? std::min(std::round(sweep_width), 2 * std::floor(aside) + 1)
                                     : std::min(sweep_width, 2 * aside * kMarginInside);
  return std::clamp<double>(spacing.value_or(usual), 1, kLongestSide);
}

double SweepRules::stride_for(const LaneRules& lanes, double breadth) const {
  const double rows = std::min(std::ceil(lanes.spacing - 1e-6), breadth);
  double aside = lanes.spacing / 2;  // Of the farthest cell that a lane must see.
  if (lanes.is_along_an_axis()) aside = lanes.over_centres ? std::floor(rows / 2) : (rows - 1) / 2;
  // Lanes that the user has set too far apart leave gaps anyway.
  const double ahead = aside <= range ? std::sqrt(range * range - aside * aside) : range;
  // Moves of whole cells, or of whole fractions of one, keep a look abeam of every cell.
  const double abeam =
      speed < 1 ? 1 / std::ceil(1 / speed) : std::min(std::floor(speed), 2 * std::floor(ahead) + 1);
  const double stride =
      std::min(speed, std::max(lanes.is_along_an_axis() ? abeam : 1, 2 * ahead * kMarginInside));
  // A cell near a lane's end passes only once through the ring outside the blind zone.
  return blind_radius == 0 ? stride : std::min(stride, std::max(range - blind_radius, 0.5));
}

SweepRoute plan_sweep(const SearchArea& area, RouteKind kind, const SweepRules& rules,
                      Extent world) {
  constexpr std::size_t kMostReordered = 20'000;  // It takes time as their square.
  constexpr double kWorthReordering = 0.95;  // Of the length, for giving up the pattern's order.
  const auto [lanes, stride] = best_lanes(area, rules);
  std::vector<Segment> segments =
      kind == RouteKind::kSpiral ? spiral_lanes(area, lanes) : parallel_lanes(area, lanes);
  if (!area.fills_its_bounds() && segments.size() <= kMostReordered) {
    if (auto other = nearest_first(segments);
        length_of(other) < kWorthReordering * length_of(segments))
      segments = std::move(other);
  }
  SweepRoute route{.corners = {}, .stride = stride};
  for (const Segment segment : segments) add_within(area.bounds(), segment, route.corners);
  add_run_out(route.corners, rules.blind_radius, world);
  return route;
}

}  // namespace sortie::search
