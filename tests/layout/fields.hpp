#pragma once

// Simulated finds, in metres.

#include <algorithm>
#include <random>
#include <vector>

#include "kernels/geometry/algebra.hpp"

namespace sortie::testing {

/// Discs that do not overlap, and cover that share of a square of 100 m.
inline std::vector<Vec> hard_core(std::size_t count, double cover, std::mt19937& random) {
  const double diameter = 200 * std::sqrt(cover / static_cast<double>(count) / math::kPi);
  std::uniform_real_distribution place(0.0, 100.0);
  std::vector<Vec> points;
  while (points.size() < count) {
    const Vec point{place(random), place(random)};
    if (std::ranges::all_of(points,
                            [&](const Vec& other) { return (other - point).norm() >= diameter; }))
      points.push_back(point);
  }
  return points;
}

struct PacedRow {
  Vec start;
  double step;
  int mines;
  double heading = 0;
  int bend_after = 1 << 30;  // So many mines.
  double bend = 0;
};

/// Each step is out by 3%, and each mine by 0.12 m on each axis.
inline std::vector<Vec> lay(const std::vector<PacedRow>& rows, std::mt19937& random) {
  std::normal_distribution error;
  std::vector<Vec> mines;
  for (const PacedRow& row : rows) {
    Vec layer = row.start;
    for (int mine = 0; mine < row.mines; ++mine) {
      mines.emplace_back(layer + 0.12 * Vec{error(random), error(random)});
      layer += row.step * (1 + 0.03 * error(random)) *
               unit(row.heading + (mine < row.bend_after ? 0 : row.bend));
    }
  }
  return mines;
}

}  // namespace sortie::testing
