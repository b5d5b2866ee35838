#include "host/search/sectors.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "host/error.hpp"
#include "host/risk/belief.hpp"

namespace sortie::search {
namespace {

/// The work up to each line of cells.
std::vector<double> work_before(const Terrain& terrain, bool by_rows, Division division,
                                LogOdds open_below) {
  constexpr double kOfAnyLine = 1e-9;  // So that no work at all is shared evenly too.
  std::vector<double> work(1 + (by_rows ? terrain.extent.height : terrain.extent.width),
                           kOfAnyLine);
  work.front() = 0;
  if (!terrain.is_uniform() && division != Division::kArea) {
    const double least_open = probability_at(-open_below / kUnitsPerNat);
    terrain.for_each_prior([&](int x, int y, int /*cells*/) {
      const double belief = terrain.belief_at(x, y);
      if (std::min(belief, 1 - belief) > least_open)
        work[1 + (by_rows ? y : x)] += division == Division::kOpenCells ? 1 : belief;
    });
  }
  std::partial_sum(work.begin(), work.end(), work.begin());
  return work;
}

double length_between(Point from, Point to) {
  return std::sqrt(math::square(to.x - from.x) + math::square(to.y - from.y));
}

}  // namespace

std::vector<Sector> divide_ground(const Terrain& terrain, int vehicles, Division division,
                                  LogOdds open_below) {
  if (vehicles == 1) return {{.box = terrain.extent.box()}};
  const bool by_rows = terrain.extent.height > terrain.extent.width;
  const std::vector<double> work = work_before(terrain, by_rows, division, open_below);
  const int lines = static_cast<int>(work.size()) - 1;
  if (vehicles > lines)
    throw InputError(
        "vehicle.count is {}; give at most {}, the cells along the world's longer side", vehicles,
        lines);

  std::vector<Sector> sectors;
  for (int vehicle = 1, first = 0; vehicle <= vehicles; ++vehicle) {
    const double goal = work.back() * vehicle / vehicles;
    const auto nearest =
        std::ranges::min_element(work, {}, [&](double before) { return std::abs(before - goal); });
    const int end = vehicle == vehicles ? lines
                                        : std::clamp(static_cast<int>(nearest - work.begin()),
                                                     first + 1, lines - (vehicles - vehicle));
    sectors.push_back(
        {.box = by_rows ? Box{.bottom = first, .right = terrain.extent.width, .top = end}
                        : Box{.left = first, .right = end, .top = terrain.extent.height}});
    first = end;
  }
  return sectors;
}

std::vector<Sector> divide_path(std::vector<Point>& path, int vehicles, Extent world) {
  std::vector<double> along{0};
  for (std::size_t point = 1; point < path.size(); ++point)
    along.push_back(along.back() + length_between(path[point - 1], path[point]));

  std::vector<Point> points{path.front()};
  std::vector<Sector> sectors;
  std::size_t next = 1;
  for (int vehicle = 1; vehicle <= vehicles; ++vehicle) {
    const int first = static_cast<int>(points.size()) - 1;
    const double end = vehicle == vehicles ? along.back() : along.back() * vehicle / vehicles;
    for (; next < path.size() && along[next] <= end; ++next) points.push_back(path[next]);
    if (next < path.size()) {
      const double share = (end - along[next - 1]) / (along[next] - along[next - 1]);
      points.push_back({.x = std::lerp(path[next - 1].x, path[next].x, share),
                        .y = std::lerp(path[next - 1].y, path[next].y, share)});
    }
    sectors.push_back({.box = world.box(),
                       .first_waypoint = first,
                       .waypoints = static_cast<int>(points.size()) - first});
  }
  path = std::move(points);
  return sectors;
}

}  // namespace sortie::search
