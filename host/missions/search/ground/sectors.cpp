#include "host/missions/search/ground/sectors.hpp"

#include <algorithm>
#include <cmath>

#include "host/base/error.hpp"
#include "host/missions/risk/belief.hpp"

namespace sortie::search {
namespace {

/// A row or a column of the grid that has cells of the domain.
struct Line {
  int index;
  double work_before;
};

/// Ends with one more, past the last.
std::vector<Line> lines_of(const Terrain& terrain, bool by_rows, Division division,
                           LogOdds open_below) {
  constexpr double kOfAnyCell = 1e-12;  // So that no work at all is shared evenly too.
  const double least_open = probability_at(-open_below / kUnitsPerNat);
  std::vector<double> work(by_rows ? terrain.extent.height : terrain.extent.width,
                           terrain.is_uniform() ? 1 : 0);
  if (!terrain.is_uniform()) {
    terrain.for_each_prior([&](int x, int y, int /*cells*/) {
      const double belief = terrain.belief_at(x, y);
      const bool counts = division == Division::kArea || std::min(belief, 1 - belief) > least_open;
      const double share = division == Division::kExpectedObjects ? belief : 1;
      work[by_rows ? y : x] += counts ? share : kOfAnyCell;
    });
  }
  std::vector<Line> lines;
  double before = 0;
  for (int index = 0; index < std::ssize(work); before += work[index++]) {
    if (work[index] > 0) lines.push_back({index, before});
  }
  lines.push_back({lines.back().index + 1, before});
  return lines;
}

}  // namespace

std::vector<SearchArea> divide_ground(const Terrain& terrain, int vehicles, Division division,
                                      LogOdds open_below) {
  if (vehicles == 1) return {terrain.domain};
  const Box bounds = terrain.domain.bounds();
  const bool by_rows = bounds.height() > bounds.width();
  const std::vector<Line> lines = lines_of(terrain, by_rows, division, open_below);
  const int count = static_cast<int>(lines.size()) - 1;
  if (vehicles > count)
    throw InputError(
        "vehicle.count is {}; give at most {}, the cells along the domain's longer side", vehicles,
        count);

  std::vector<SearchArea> sectors;
  for (int vehicle = 1, first = 0; vehicle <= vehicles; ++vehicle) {
    const double goal = lines.back().work_before * vehicle / vehicles;
    const auto nearest = std::ranges::min_element(
        lines, {}, [&](const Line& line) { return std::abs(line.work_before - goal); });
    const int end = vehicle == vehicles ? count
                                        : std::clamp(static_cast<int>(nearest - lines.begin()),
                                                     first + 1, count - (vehicles - vehicle));
    Box band = bounds;
    (by_rows ? band.bottom : band.left) = lines[first].index;
    (by_rows ? band.top : band.right) = lines[end].index;
    sectors.push_back(terrain.domain.within(band));
    first = end;
  }
  return sectors;
}

}  // namespace sortie::search
