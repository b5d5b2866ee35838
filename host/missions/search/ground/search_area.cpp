#include "host/missions/search/ground/search_area.hpp"

#include <algorithm>
#include <ranges>
#include <utility>

namespace sortie::search {

SearchArea::SearchArea(std::vector<Run> runs) : runs_(std::move(runs)) {
  if (runs_.empty()) return;
  bounds_ = {.left = std::ranges::min(runs_, {}, &Run::left).left,
             .bottom = runs_.front().y,
             .right = std::ranges::max(runs_, {}, &Run::right).right,
             .top = runs_.back().y + 1};
  for (const Run& run : runs_) cells_ += run.right - run.left;
}

SearchArea SearchArea::filling(Box box) {
  std::vector<Run> runs;
  for (int y = box.bottom; y < box.top; ++y) runs.push_back({y, box.left, box.right});
  return SearchArea(std::move(runs));
}

std::span<const SearchArea::Run> SearchArea::runs_in_rows(int bottom, int top) const {
  const auto first = std::ranges::lower_bound(runs_, bottom, {}, &Run::y);
  return {first, std::ranges::lower_bound(first, runs_.end(), top, {}, &Run::y)};
}

SearchArea SearchArea::within(Box box) const {
  std::vector<Run> inside;
  for (const auto [y, left, right] : runs_in_rows(box.bottom, box.top)) {
    const Run part{y, std::max(left, box.left), std::min(right, box.right)};
    if (part.left < part.right) inside.push_back(part);
  }
  return SearchArea(std::move(inside));
}

std::vector<Point> SearchArea::hull() const {
  std::vector<Point> ends;
  for (const Run& run : runs_) {
    for (const int x : {run.left, run.right - 1}) ends.push_back(centre_of(cell_id(x, run.y)));
  }
  // Andrew's monotone chain: up the east side, and down the west.
  std::vector<Point> corners;
  for (int side = 0; side < 2; ++side, std::ranges::reverse(ends)) {
    const std::size_t first = corners.size();
    for (const Point next : ends) {
      while (corners.size() >= first + 2) {
        const Point from = corners[corners.size() - 2];
        const Point to = corners.back();
        if ((to.x - from.x) * (next.y - from.y) > (to.y - from.y) * (next.x - from.x)) break;
        corners.pop_back();
      }
      corners.push_back(next);
    }
    corners.pop_back();
  }
  return corners;
}

}  // namespace sortie::search
