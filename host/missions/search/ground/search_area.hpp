#pragma once

#include <span>
#include <vector>

#include "kernels/missions/search/scenario/geometry.hpp"

namespace sortie::search {

/// A set of cells, such as a raster's domain, as the runs of each row.
class SearchArea {
 public:
  /// The cells [left, right) of row y.
  struct Run {
    int y, left, right;
  };

  SearchArea() = default;
  /// From the south, and within a row from the west.
  explicit SearchArea(std::vector<Run> runs);
  static SearchArea filling(Box box);

  [[nodiscard]] const std::vector<Run>& runs() const { return runs_; }
  /// Those of the rows from `bottom` up to `top`, which is left out.
  [[nodiscard]] std::span<const Run> runs_in_rows(int bottom, int top) const;
  [[nodiscard]] int cells() const { return cells_; }
  /// The least box that holds them all.
  [[nodiscard]] Box bounds() const { return bounds_; }
  [[nodiscard]] bool fills_its_bounds() const { return cells_ == bounds_.area(); }

  [[nodiscard]] SearchArea within(Box box) const;
  /// The centres of the cells at the corners of its convex hull, in order.
  [[nodiscard]] std::vector<Point> hull() const;

 private:
  std::vector<Run> runs_;
  int cells_ = 0;
  Box bounds_;
};

}  // namespace sortie::search
