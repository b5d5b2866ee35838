#pragma once

#include <vector>

#include "host/io/geo/region.hpp"

namespace sortie::area {

/// Finds where lines cross a region's edges, without trying every edge.
class Crossings {
 public:
  explicit Crossings(const Region& region);

  [[nodiscard]] const Window& box() const { return box_; }

  /// Of the line from `point` along `way`, in multiples of `way` and in ascending order. The line
  /// is inside from the first to the second, from the third to the fourth, and so on.
  [[nodiscard]] std::vector<double> along(const Vec& point, const Vec& way) const;
  [[nodiscard]] bool encloses(const Vec& point) const;

 private:
  Boundary boundary_;
  Window box_;
  std::size_t run_;  // So many consecutive edges share a box.
  std::vector<Window> run_boxes_;
};

}  // namespace sortie::area
