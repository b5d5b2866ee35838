#include "host/missions/area/setting/crossings.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "host/missions/area/setting/points.hpp"

namespace sortie::area {

Crossings::Crossings(const Region& region)
    : boundary_(region),
      box_(boundary_.window()),
      run_(1 + static_cast<std::size_t>(std::sqrt(boundary_.edges().size()) / 2)) {
  for (const auto run : boundary_.edges() | std::views::chunk(run_)) {
    Window box = Window::at(run.front().from);
    for (const auto& [from, to] : run) {
      box.take_in(from);
      box.take_in(to);
    }
    // The padding is more than any rounding, so that no crossing is passed over.
    run_boxes_.push_back(box.padded(1e-6 * (box_.high - box_.low).maxCoeff()));
  }
}

std::vector<double> Crossings::along(const Vec& point, const Vec& way) const {
  std::vector<double> crossings;
  const Vec side = left(way);
  for (const auto [run, box] :
       std::views::zip(boundary_.edges() | std::views::chunk(run_), run_boxes_)) {
    if (std::abs(side.dot(box.low + box.high - 2 * point)) >
        side.cwiseAbs().dot(box.high - box.low))
      continue;
    for (const auto& [from, to] : run) {
      const Vec first = into_frame(way, from - point);
      const Vec second = into_frame(way, to - point);
      if ((first.y() > 0) != (second.y() > 0))
        crossings.push_back(
            (first.x() + first.y() / (first.y() - second.y()) * (second.x() - first.x())) /
            way.squaredNorm());
    }
  }
  std::ranges::sort(crossings);
  return crossings;
}

bool Crossings::encloses(const Vec& point) const {
  if (!box_.contains(point)) return false;
  return std::ranges::count_if(along(point, {1, 0}), [](double ahead) { return ahead > 0; }) % 2 ==
         1;
}

}  // namespace sortie::area
