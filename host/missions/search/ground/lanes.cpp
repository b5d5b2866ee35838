#include "host/missions/search/ground/lanes.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace sortie::search {
namespace {

/// The coordinates [low, high).
struct Span {
  double low, high;

  [[nodiscard]] double size() const { return high - low; }
};

/// A coordinate on the ground, which is 0 at the outer edge of the area's first cells.
struct Axis {
  Point direction;
  double offset = 0;
  double extent = 0;  // Up to the outer edge of the last cells.

  /// It runs from the side of the area that is nearer to `start`.
  Axis(const SearchArea& area, Point unit, const std::optional<Point>& start) : direction(unit) {
    Span centres{.low = HUGE_VAL, .high = -HUGE_VAL};
    for (const auto [y, left, right] : area.runs()) {
      for (const double end : {at(left, y), at(right - 1, y)})
        centres = {.low = std::min(centres.low, end), .high = std::max(centres.high, end)};
    }
    const bool reversed = start && 2 * at(start->x, start->y) > centres.low + centres.high;
    if (reversed) direction = {.x = -unit.x, .y = -unit.y};
    offset = 0.5 - (reversed ? -centres.high : centres.low);
    extent = centres.size() + 1;
  }

  [[nodiscard]] double at(double x, double y) const {
    return direction.x * x + direction.y * y + offset;
  }

  /// Narrows a run to its cells whose centres have this coordinate in `span`.
  void narrow(SearchArea::Run& run, Span span) const {
    constexpr double kRounding = 1e-9;  // A centre on the edge of two swaths is in the later one.
    const double at_zero = at(0, run.y) + kRounding;
    if (direction.x == 0) {
      if (at_zero < span.low || at_zero >= span.high) run.right = run.left;
      return;
    }
    const auto column = [&](double edge) {
      return static_cast<int>(
          std::ceil(std::clamp<double>((edge - at_zero) / direction.x, -1, kLongestSide)));
    };
    run.left = std::max(run.left, std::min(column(span.low), column(span.high)));
    run.right = std::min(run.right, std::max(column(span.low), column(span.high)));
  }
};

/// The ground that one lane covers, and where the lane runs.
struct Swath {
  const Axis& along;
  const Axis& across;
  Span length, width;
  double line;  // Across.
  bool backwards;

  [[nodiscard]] Point point_at(double ahead, double aside) const {
    const double u = ahead - along.offset;
    const double v = aside - across.offset;
    return {.x = u * along.direction.x + v * across.direction.x,
            .y = u * along.direction.y + v * across.direction.y};
  }
};

/// Where along a swath it has cells of the area, in ascending order.
std::vector<Span> occupied_spans(const SearchArea& area, const Swath& swath) {
  const auto [south, north] = std::minmax({swath.point_at(swath.length.low, swath.width.low).y,
                                           swath.point_at(swath.length.low, swath.width.high).y,
                                           swath.point_at(swath.length.high, swath.width.low).y,
                                           swath.point_at(swath.length.high, swath.width.high).y});
  std::vector<Span> spans;
  for (SearchArea::Run run :
       area.runs_in_rows(static_cast<int>(std::floor(south)), static_cast<int>(north) + 2)) {
    swath.across.narrow(run, swath.width);
    if (run.left < run.right) swath.along.narrow(run, swath.length);
    if (run.left >= run.right) continue;
    const double west = swath.along.at(run.left, run.y);
    const double east = swath.along.at(run.right - 1, run.y);
    spans.push_back({.low = std::min(west, east), .high = std::max(west, east)});
  }
  std::ranges::sort(spans, {}, &Span::low);
  return spans;
}

/// Adds a lane's stretches over the area. False if it has none.
bool add_lane(const SearchArea& area, const Swath& swath, double spacing,
              std::vector<Segment>& all) {
  // Leaving a lane and coming back to it costs about two spacings, so a shorter gap is flown over.
  const double longest_gap = 2 * spacing;
  std::vector<Span> stretches;
  for (const Span span : occupied_spans(area, swath)) {
    if (stretches.empty() || span.low - stretches.back().high > longest_gap)
      stretches.push_back(span);
    stretches.back().high = std::max(stretches.back().high, span.high);
  }
  if (swath.backwards) std::ranges::reverse(stretches);
  for (const auto [low, high] : stretches) {
    all.push_back({.from = swath.point_at(swath.backwards ? high : low, swath.line),
                   .to = swath.point_at(swath.backwards ? low : high, swath.line)});
  }
  return !stretches.empty();
}

/// The axes along and across the lanes. A heading and its opposite give the same ones.
std::array<Axis, 2> axes_for(const SearchArea& area, const LaneRules& rules) {
  const auto forwards = [](Point unit) {
    return unit.x + unit.y < 0 ? Point{.x = -unit.x, .y = -unit.y} : unit;
  };
  return {Axis(area, forwards(rules.heading), rules.start),
          Axis(area, forwards({.x = -rules.heading.y, .y = rules.heading.x}), rules.start)};
}

}  // namespace

std::vector<Segment> parallel_lanes(const SearchArea& area, const LaneRules& rules) {
  const auto [along, across] = axes_for(area, rules);
  const auto count = static_cast<int>(std::ceil(across.extent / rules.spacing));
  const auto edge = [&](double lanes) { return lanes * across.extent / count; };
  std::vector<Segment> segments;
  bool backwards = false;
  for (int lane = 0; lane < count; ++lane) {
    const Span width{.low = edge(lane), .high = edge(lane + 1)};
    double line = edge(lane + 0.5);
    if (rules.is_along_an_axis()) {
      line = rules.over_centres ? std::floor(line) + 0.5
                                : (std::ceil(width.low - 0.5) + std::ceil(width.high - 0.5)) / 2;
    }
    if (add_lane(area, {along, across, {0, along.extent}, width, line, backwards}, rules.spacing,
                 segments))
      backwards = !backwards;
  }
  return segments;
}

std::vector<Segment> spiral_lanes(const SearchArea& area, const LaneRules& rules) {
  const std::array<Axis, 2> axes = axes_for(area, rules);
  const double swath = rules.is_along_an_axis() ? std::floor(rules.spacing) : rules.spacing;
  std::array<Span, 2> left{Span{0, axes[0].extent}, Span{0, axes[1].extent}};
  std::vector<Segment> segments;
  for (int lane = 0; left[0].size() > 0 && left[1].size() > 0; ++lane) {
    const int along = lane % 2;
    Span& rest = left[1 - along];
    const bool from_low = lane % 4 == 0 || lane % 4 == 3;
    const double taken = std::min(swath, rest.size());
    const double inset = rules.over_centres ? std::floor((taken - 1) / 2) + 0.5 : taken / 2;
    const Span width =
        from_low ? Span{rest.low, rest.low + swath} : Span{rest.high - swath, rest.high};
    add_lane(area,
             {axes[along],
              axes[1 - along],
              left[along],
              {std::max(width.low, rest.low), std::min(width.high, rest.high)},
              from_low ? rest.low + inset : rest.high - inset,
              lane % 4 >= 2},
             rules.spacing, segments);
    rest = from_low ? Span{width.high, rest.high} : Span{rest.low, width.low};
  }
  return segments;
}

}  // namespace sortie::search
