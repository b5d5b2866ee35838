#include "host/io/geo/region.hpp"

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored \
    "-Wmaybe-uninitialized"  // NOLINT(clang-diagnostic-unknown-warning-option)
#include "host/io/geo/boost_geometry.hpp"
#pragma GCC diagnostic pop

#include "host/base/error.hpp"

namespace sortie {
namespace {

namespace bg = boost::geometry;
using BoostPoint = bg::model::d2::point_xy<double>;
using BoostPolygon = bg::model::polygon<BoostPoint>;
using BoostRegion = bg::model::multi_polygon<BoostPolygon>;

BoostRegion to_boost(const Region& region) {
  const auto fill = [](auto& ring, const Ring& corners) {
    for (const Vec& corner : corners) ring.emplace_back(corner.x(), corner.y());
  };
  BoostRegion converted;
  for (const Polygon& polygon : region) {
    BoostPolygon& own = converted.emplace_back();
    fill(own.outer(), polygon.outline);
    for (const Ring& hole : polygon.holes) fill(own.inners().emplace_back(), hole);
  }
  bg::correct(converted);
  bg::unique(converted);
  return converted;
}

Region from_boost(const BoostRegion& region) {
  const auto corners = [](const auto& ring) {
    Ring open;
    for (std::size_t corner = 1; corner < ring.size(); ++corner)
      open.emplace_back(ring[corner].x(), ring[corner].y());
    return open;
  };
  Region converted;
  for (const BoostPolygon& polygon : region) {
    Polygon& own = converted.emplace_back(Polygon{.outline = corners(polygon.outer())});
    for (const auto& hole : polygon.inners()) own.holes.push_back(corners(hole));
  }
  return converted;
}

}  // namespace

Region region_of(const Window& window) {
  const auto& [low, high, outline] = window;
  if (outline.count == 0)
    return {{.outline = {low, {high.x(), low.y()}, high, {low.x(), high.y()}}}};
  Ring ring;
  for (int index = 0; index < outline.count; ++index) ring.push_back(outline.edges[index].to);
  return {{.outline = ring}};
}

Region united(const std::vector<Polygon>& polygons) {
  BoostRegion all;
  for (std::size_t index = 0; index < polygons.size(); ++index) {
    const BoostRegion one = to_boost({polygons[index]});
    if (!bg::is_valid(one))
      throw InputError(
          "polygon {} crosses itself or encloses nothing; mend it, as with Fix Geometries in QGIS",
          index + 1);
    BoostRegion both;
    bg::union_(all, one, both);
    all = std::move(both);
  }
  return from_boost(all);
}

Region overlap_of(const Region& first, const Region& second) {
  BoostRegion both;
  bg::intersection(to_boost(first), to_boost(second), both);
  return from_boost(both);
}

Ring convex_hull(const Region& region) {
  BoostPolygon hull;
  bg::convex_hull(to_boost(region), hull);
  return from_boost({hull}).front().outline;
}

Region simplified(const Region& region, std::size_t most_edges) {
  const BoostRegion whole = to_boost(region);
  BoostRegion simple = whole;
  for (double tolerance = 1e-4 * std::sqrt(bg::area(whole)); bg::num_segments(simple) > most_edges;
       tolerance *= 1.5) {
    simple.clear();
    bg::simplify(whole, simple, tolerance);
  }
  return from_boost(simple);
}

Boundary::Boundary(const Region& region) : area_(bg::area(to_boost(region))) {
  const auto add = [&](const Ring& ring) {
    for (std::size_t corner = 0; corner < ring.size(); ++corner)
      edges_.push_back({.from = ring[corner], .to = ring[(corner + 1) % ring.size()]});
  };
  for (const Polygon& polygon : region) {
    add(polygon.outline);
    std::ranges::for_each(polygon.holes, add);
  }
}

}  // namespace sortie
