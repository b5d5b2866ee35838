#pragma once

#include <map>
#include <vector>

#include "kernels/geometry/algebra.hpp"

namespace sortie::layout {

/// Sums Gaussians over a raster, in units of its cells. Wide ones go on coarser grids, so that each
/// costs about the same.
class Canvas {
 public:
  Canvas(int width, int height) : width_(width), height_(height) {}

  void add(Gaussian mine, double weight);
  /// The sum in each cell of a row.
  [[nodiscard]] std::vector<double> row(int y) const;

 private:
  using Layer = Eigen::ArrayXXd;  // By x, and then by y.

  int width_, height_;
  std::map<int, Layer> layers_;  // By the side of a cell.
};

}  // namespace sortie::layout
