#include "host/layout/model/patches.hpp"

#include <algorithm>
#include <numeric>
#include <set>

#include "kernels/geometry/window.hpp"

namespace sortie::layout {

std::vector<std::vector<int>> patches_of(std::span<const Site> sites, std::size_t most) {
  std::vector<int> order(sites.size());
  std::ranges::iota(order, 0);
  std::vector<std::vector<int>> patches;
  std::vector<std::span<int>> uncut;
  if (!order.empty()) uncut.emplace_back(order);
  while (!uncut.empty()) {
    const std::span<int> part = uncut.back();
    uncut.pop_back();
    if (part.size() <= most) {
      patches.emplace_back(part.begin(), part.end());
      continue;
    }
    Window box = Window::at(sites[part.front()].at);
    for (const int index : part) box.take_in(sites[index].at);
    int longer = 0;
    (box.high - box.low).maxCoeff(&longer);
    std::ranges::sort(part, {},
                      [&](int index) { return std::pair(sites[index].at(longer), index); });
    const std::size_t count = (part.size() + most - 1) / most;
    const std::size_t cut = part.size() * (count / 2) / count;
    uncut.insert(uncut.end(), {part.subspan(cut), part.first(cut)});
  }
  return patches;
}

void KnownSites::add(std::span<const int> indices) {
  all_.insert(all_.end(), indices.begin(), indices.end());
  for (const int index : indices) by_row_[sites_[index].row].push_back(index);
}

std::vector<int> KnownSites::near(std::span<const Site> patch, std::size_t count,
                                  std::size_t per_row) const {
  Window box = Window::at(patch.front().at);
  std::set<int> rows;
  for (const Site& site : patch) {
    box.take_in(site.at);
    rows.insert(site.row);
  }
  const Vec middle = (box.low + box.high) / 2;
  std::set<int> chosen;
  std::vector<std::pair<double, int>> ranked;
  const auto choose = [&](const std::vector<int>& candidates, std::size_t most) {
    ranked.clear();
    for (const int index : candidates) {
      // Halfway to the middle, so that the sites within the box are ranked too.
      const Vec& at = sites_[index].at;
      const Vec target = (at.cwiseMax(box.low).cwiseMin(box.high) + middle) / 2;
      ranked.emplace_back((at - target).squaredNorm(), index);
    }
    const auto end = ranked.begin() + std::min(most, ranked.size());
    std::ranges::nth_element(ranked, end);
    for (auto each = ranked.begin(); each != end; ++each) chosen.insert(each->second);
  };
  choose(all_, count);
  for (const int row : rows) {
    if (const auto own = by_row_.find(row); own != by_row_.end()) choose(own->second, per_row);
  }
  return {chosen.begin(), chosen.end()};
}

}  // namespace sortie::layout
