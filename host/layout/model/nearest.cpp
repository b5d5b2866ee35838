#include "host/layout/model/nearest.hpp"

#include <algorithm>
#include <boost/iterator/function_output_iterator.hpp>

#include "host/io/geo/boost_geometry.hpp"

namespace sortie::layout {
namespace {

namespace bgi = boost::geometry::index;
using TreePoint = boost::geometry::model::d2::point_xy<double>;
using TreeEntry = std::pair<TreePoint, int>;

}  // namespace

struct Nearest::Tree {
  bgi::rtree<TreeEntry, bgi::linear<16>> entries;
};

Nearest::Nearest(std::span<const Vec> points) {
  std::vector<TreeEntry> entries;
  for (const Vec& point : points)
    entries.emplace_back(TreePoint(point.x(), point.y()), entries.size());
  tree_ = std::make_shared<Tree>(Tree{{entries.begin(), entries.end()}});
}

std::vector<int> Nearest::to(const Vec& place, int count) const {
  std::vector<std::pair<double, int>> found;
  tree_->entries.query(bgi::nearest(TreePoint(place.x(), place.y()), count),
                       boost::make_function_output_iterator([&](const TreeEntry& entry) {
                         const Vec point(entry.first.x(), entry.first.y());
                         found.emplace_back((point - place).squaredNorm(), entry.second);
                       }));
  std::ranges::sort(found);
  std::vector<int> indices(found.size());
  std::ranges::transform(found, indices.begin(), &std::pair<double, int>::second);
  return indices;
}

}  // namespace sortie::layout
