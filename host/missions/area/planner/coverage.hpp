#pragma once

// A smooth stand-in for `success`, on a raster, with its gradient by the lines' points.

#include <vector>

#include "host/missions/area/planner/problem.hpp"

namespace sortie::area {

class Coverage {
 public:
  /// The raster covers `box`.
  Coverage(const Problem& problem, const Window& box);

  /// For each point of each line.
  [[nodiscard]] std::vector<Polyline> gradient(const std::vector<Polyline>& lines);
  /// How many cells that visits for a segment of the usual length.
  [[nodiscard]] double cells_per_segment() const;

 private:
  /// Where a line comes closest to a cell.
  struct Pass {
    int cell, line, segment;
    float share;  // Of the segment, up to there.
    float flown;  // Along the line.
    float range;
    Eigen::Vector2f towards;  // The cell, from there.
  };

  void find_passes(const Polyline& points, int line);
  void add(const Pass& pass);
  /// The blurred curve's pd, and its slope.
  [[nodiscard]] std::pair<float, float> pd_at(float range) const;

  // Lengths are in cells.
  Cells cells_;
  double side_;
  float half_width_, reach_;
  std::vector<float> pds_;
  /// A sensor that is sure up to its reach sweeps a blurred cell in parts, which add up.
  bool sweeps_add_up_;
  std::vector<float> worths_, missed_;
  std::vector<int> latest_;  // Each cell's, among the passes.
  std::vector<Pass> passes_;
};

}  // namespace sortie::area
