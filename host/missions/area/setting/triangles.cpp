#include "host/missions/area/setting/triangles.hpp"

#include <algorithm>
#include <map>
#include <ranges>
#include <set>

namespace sortie::area {

/// A line sweeps north. Each pair of edges that has the region between them bounds a trapezoid, for
/// as long as they stay a pair.
std::vector<Triangle> triangles_of(const Region& region) {
  std::vector<Edge> edges;
  std::set<double> levels;
  const Boundary boundary(region);
  for (const auto& [from, to] : boundary.edges()) {
    levels.insert(from.y());
    if (from.y() != to.y()) edges.push_back(from.y() < to.y() ? Edge{from, to} : Edge{to, from});
  }
  std::ranges::stable_sort(edges, {}, [](const Edge& edge) { return edge.from.y(); });
  const auto at = [](const Edge* edge, double y) -> Vec {
    return edge->from +
           (y - edge->from.y()) / (edge->to.y() - edge->from.y()) * (edge->to - edge->from);
  };

  using Sides = std::pair<const Edge*, const Edge*>;
  std::vector<Triangle> triangles;
  std::vector<const Edge*> crossed;
  std::map<Sides, double> open;  // With the level at which each began.
  auto next_edge = edges.cbegin();
  for (auto level = levels.begin(); level != levels.end(); ++level) {
    const double y = *level;
    std::erase_if(crossed, [&](const Edge* edge) { return edge->to.y() <= y; });
    for (; next_edge != edges.end() && next_edge->from.y() <= y; ++next_edge)
      crossed.push_back(&*next_edge);
    if (!crossed.empty())
      std::ranges::stable_sort(
          crossed, {}, [&](const Edge* edge) { return at(edge, (y + *std::next(level)) / 2).x(); });
    std::map<Sides, double> ended = std::exchange(open, {});
    for (std::size_t west = 0; west + 1 < crossed.size(); west += 2) {
      const Sides sides{crossed[west], crossed[west + 1]};
      const auto earlier = ended.extract(sides);
      open[sides] = earlier ? earlier.mapped() : y;
    }
    for (const auto& [sides, south] : ended) {
      triangles.push_back({at(sides.first, south), at(sides.second, south), at(sides.second, y)});
      triangles.push_back({at(sides.first, south), at(sides.second, y), at(sides.first, y)});
    }
  }
  return triangles;
}

}  // namespace sortie::area
