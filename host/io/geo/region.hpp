#pragma once

#include <vector>

#include "kernels/geometry/window.hpp"

namespace sortie {

/// The corners of a simple polygon, in either direction.
using Ring = std::vector<Vec>;

struct Polygon {
  Ring outline;
  std::vector<Ring> holes{};
};

/// Polygons that do not overlap.
using Region = std::vector<Polygon>;

/// Of a box, or of an outline that is one ring.
Region region_of(const Window& window);

/// All that any of them covers. Throws InputError for one that crosses itself, or covers nothing.
Region united(const std::vector<Polygon>& polygons);
Region overlap_of(const Region& first, const Region& second);
Ring convex_hull(const Region& region);
/// With corners dropped, as few as need be, to have at most `most_edges`.
Region simplified(const Region& region, std::size_t most_edges);

/// A region as the kernels take it.
class Boundary {
 public:
  explicit Boundary(const Region& region);

  [[nodiscard]] const std::vector<Edge>& edges() const { return edges_; }
  [[nodiscard]] Outline outline() const {
    return {.edges = edges_.data(), .count = static_cast<int>(edges_.size()), .area = area_};
  }
  [[nodiscard]] Window window() const { return Window::around(outline()); }

 private:
  std::vector<Edge> edges_;
  double area_;
};

}  // namespace sortie
