#include "host/missions/area/routes/segments.hpp"

#include <algorithm>
#include <ranges>

#include "host/base/error.hpp"

namespace sortie::area {
namespace {

/// Where the steps of one draw of the navigation error begin.
struct DrawStart {
  std::size_t step;
  bool is_corner;
};

/// A last one stands for the line's end.
std::vector<DrawStart> draws_along(const Line& line) {
  constexpr double kCosOfCorner = 0.9396926207859084;  // 20°
  const auto heading = [&](std::size_t step) {
    return (line.point(step + 1) - line.point(step)).normalized();
  };
  std::vector<DrawStart> starts{{.step = 0, .is_corner = true}};
  Vec turned(1, 0);  // The cosine and sine of all the turning since the last draw.
  for (std::size_t step = 1; step < line.steps.size(); ++step) {
    const Vec turn = into_frame(heading(step - 1), heading(step));
    const bool is_corner =
        turn.x() < kCosOfCorner || line.steps[step].is_join != line.steps[step - 1].is_join;
    turned = from_frame(turned, turn.cwiseAbs());
    if (!is_corner && turned.x() > 0) continue;
    starts.push_back({.step = step, .is_corner = is_corner});
    turned = {1, 0};
  }
  starts.push_back({.step = line.steps.size(), .is_corner = true});
  return starts;
}

/// Douglas and Peucker's simplification. Returns the points to keep after `first`, up to `last`.
std::vector<std::size_t> points_kept(const Line& line, std::size_t first, std::size_t last,
                                     double tolerance) {
  std::vector<std::size_t> kept;
  for (std::vector<std::size_t> ends{last}; !ends.empty();) {
    const Vec side = left(line.point(ends.back()) - line.point(first)).normalized();
    const auto offset = [&](std::size_t index) {
      return std::abs(side.dot(line.point(index) - line.point(first)));
    };
    const std::size_t farthest = std::ranges::max(std::views::iota(first, ends.back()), {}, offset);
    if (offset(farthest) > tolerance) {
      ends.push_back(farthest);
    } else {
      kept.push_back(first = ends.back());
      ends.pop_back();
    }
  }
  return kept;
}

}  // namespace

std::vector<Segment> segments_of(const Setting& setting, const Lines& lines) {
  const bool sideways = setting.without_routes.scenario.sensor.sideways;
  const double tolerance = setting.curve.half_width() / 1000;
  std::vector<Segment> segments;
  int draw = 0;
  for (const auto [vehicle, line] : std::views::enumerate(lines)) {
    if (line.steps.empty()) continue;
    std::vector<double> times{0};
    for (const Line::Step& step : line.steps)
      times.push_back(times.back() + step.cost / setting.fleet.speed);
    const std::vector<DrawStart> starts = draws_along(line);
    for (const auto [first, next] : starts | std::views::pairwise) {
      if (sideways && line.steps[first.step].is_join) continue;
      for (std::size_t from = first.step;
           const std::size_t to : points_kept(line, first.step, next.step, tolerance)) {
        segments.push_back(
            {.from = line.point(from),
             .to = line.point(to),
             .start = times[from],
             .seconds = std::max(times[to] - times[from], 1e-20),
             .vehicle = static_cast<int>(vehicle),
             .draw = draw,
             .begins_stretch = sideways ? from == first.step && first.is_corner : from == 0,
             .ends_stretch =
                 sideways ? to == next.step && next.is_corner : to == line.steps.size()});
        from = to;
      }
      ++draw;
    }
    if (segments.size() > Line::kMostSteps)
      throw InputError(
          "the routes have more than {} pieces in all; give fewer vehicles or policy.repeats, or "
          "simpler lines",
          Line::kMostSteps);
  }
  return segments;
}

}  // namespace sortie::area
