#include "host/missions/area/routes/grid.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <ranges>

namespace sortie::area {
namespace {

/// Cells over the ground that is within reach and may hold an object, with a ring of empty ones
/// around them.
Cells grid_for(const Ground& ground, std::span<const Segment> segments, double reach) {
  constexpr double kFarthestDraw = 7;  // In standard deviations.
  constexpr double kMostMembers = 8e6;
  Window box = Window::at(segments.front().from);
  double length = 0;
  for (const Segment& segment : segments) {
    box.take_in(segment.from);
    box.take_in(segment.to);
    length += segment.length();
  }
  const Window objects =
      ground.box.padded((kFarthestDraw - 3) * ground.sigma.value_or(0) + reach / 100);
  const Vec low = box.padded(reach).low.cwiseMax(objects.low);
  const Vec size = (box.padded(reach).high.cwiseMin(objects.high) - low).cwiseMax(0);
  // A cell is narrower than the gap between lanes, and than a segment, as far as memory allows.
  const auto count = static_cast<double>(segments.size());
  const double across = std::clamp(
      std::max(8 * std::sqrt(count), 4 * length / (size.maxCoeff() + reach)), 128.0, 1024.0);
  double side = std::max(reach / 8, size.maxCoeff() / across);
  while (side < size.maxCoeff() &&
         (length + count * (2 * reach + side)) * (2 * reach + side) > kMostMembers * side * side)
    side *= 1.5;
  return {.corner = low - Vec::Constant(side),
          .sides = side * Matrix<2>::Identity(),
          .width = static_cast<int>(size.x() / side) + 3,
          .height = static_cast<int>(size.y() / side) + 3};
}

/// A segment as a grid's cells see it. Lengths are in cells.
class SegmentOnGrid {
 public:
  /// How a vehicle's distance changes all along it, from every point of a cell.
  enum class Trend : std::uint8_t { kFalls, kRises, kEither };

  SegmentOnGrid(const Cells& grid, const Segment& segment, double reach)
      : from_((segment.from - grid.corner) / grid.sides(0, 0)),
        way_((segment.to - segment.from) / grid.sides(0, 0)),
        heading_(way_.normalized()),
        reach_(reach / grid.sides(0, 0)),
        half_box_(Vec(way_.norm() / 2, 0) + Vec::Constant(heading_.cwiseAbs().sum() / 2)) {}

  [[nodiscard]] bool may_reach(const Vec& cell) const {
    return (offset_of(cell).cwiseAbs() - half_box_).cwiseMax(0).squaredNorm() <= reach_ * reach_;
  }

  [[nodiscard]] Trend trend_from(const Vec& cell) const {
    const double along = offset_of(cell).x();
    if (std::abs(along) <= half_box_.x()) return Trend::kEither;
    return along > 0 ? Trend::kFalls : Trend::kRises;
  }

  /// Calls `visit(a cell's centre, its number)`, except for the outermost cells.
  template <class Visit>
  void for_each_cell_in_reach(const Cells& grid, const Visit& visit) const {
    const auto x_at = [&](double y) {
      return from_.x() +
             way_.x() * std::clamp((y - from_.y()) / (way_.y() == 0 ? 1e-30 : way_.y()), 0.0, 1.0);
    };
    for (const int row : cells_near(from_.y(), from_.y() + way_.y(), grid.height)) {
      for (const int column : cells_near(x_at(row - reach_), x_at(row + 1 + reach_), grid.width)) {
        if (const Vec centre(column + 0.5, row + 0.5); may_reach(centre))
          visit(centre, row * grid.width + column);
      }
    }
  }

  /// Whether it is among those that `for_each_cell_in_reach` visits for certain.
  [[nodiscard]] bool starts_within_reach(const Vec& cell) const {
    return (cell - from_).squaredNorm() <= reach_ * reach_;
  }

 private:
  [[nodiscard]] Vec offset_of(const Vec& cell) const {
    return into_frame(heading_, cell - from_ - way_ / 2);
  }

  [[nodiscard]] std::ranges::iota_view<int, int> cells_near(double first, double second,
                                                            int count) const {
    const auto low =
        static_cast<int>(std::clamp(std::min(first, second) - reach_, 1.0, count - 1.0));
    return std::views::iota(low, static_cast<int>(std::clamp<double>(
                                     std::max(first, second) + reach_ + 1, low, count - 1)));
  }

  Vec from_, way_, heading_;
  double reach_;
  Vec half_box_;  // Around its middle, it holds the centre of every cell that it touches.
};

/// Passes rest only on the distance's least and greatest values. So a segment in the midst of an
/// unbroken fall or rise is left out, and a curve costs little more than a straight line.
template <class Visit>
void for_each_cell_of(std::span<const Segment> segments, std::size_t index, const Cells& grid,
                      double reach, bool has_errors, const Visit& visit) {
  using enum SegmentOnGrid::Trend;
  const Segment& segment = segments[index];
  const bool is_unbroken = !segment.begins_stretch && !segment.ends_stretch &&
                           (!has_errors || segments[index - 1].draw == segments[index + 1].draw);
  const SegmentOnGrid own(grid, segment, reach);
  const SegmentOnGrid next(grid, segments[is_unbroken ? index + 1 : index], reach);
  own.for_each_cell_in_reach(grid, [&](const Vec& centre, int cell) {
    const auto trend = is_unbroken ? own.trend_from(centre) : kEither;
    if (trend == kFalls && next.trend_from(centre) != kRises) return;
    if (trend == kRises && next.trend_from(centre) == kRises && next.starts_within_reach(centre))
      return;
    visit(cell);
  });
}

}  // namespace

void add_grid(const Ground& ground, std::span<const Segment> segments, Tabulated& search) {
  Routes& routes = search.scenario.routes;
  const Sensor& sensor = search.scenario.sensor;
  const double reach = sensor.reach + 3 * sensor.slack + Routes::kMostError * routes.error;
  const Cells grid = grid_for(ground, segments, reach);
  std::vector<std::pair<std::int32_t, std::int32_t>> cells_and_segments;
  std::vector<std::int32_t> firsts(grid.count() + 1);
  for (std::size_t index = 0; index < segments.size(); ++index) {
    for_each_cell_of(segments, index, grid, reach, routes.error > 0, [&](int cell) {
      cells_and_segments.emplace_back(cell, index);
      ++firsts[cell];
    });
  }
  std::partial_sum(firsts.begin(), firsts.end(), firsts.begin());
  std::vector<std::int32_t> members(firsts.back() + 1);
  for (const auto& [cell, segment] : cells_and_segments | std::views::reverse)
    members[--firsts[cell]] = segment;
  routes.grid = {.corner = ground.for_kernels(grid.corner),
                 .cells_per_metre = static_cast<float>(1 / grid.sides(0, 0)),
                 .width = grid.width,
                 .height = grid.height,
                 .firsts = search.tables.add(firsts),
                 .members = search.tables.add(members)};
}

}  // namespace sortie::area
