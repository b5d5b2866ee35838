#pragma once

// Where the undetected mines are expected: the rivals' forecasts, over a floor for what follows no
// row.

#include <functional>
#include <vector>

#include "host/apps/fit/solution.hpp"

namespace sortie::fitting {

struct PredictedMine {
  int row, column;
  Gaussian mine;
  double probability;  // That its slot holds an undetected mine.
};

/// Square cells in some coordinates, in rows from the south.
struct Raster {
  Vec corner;
  double cell;
  int width, height;
  std::vector<float> counts{};  // Of expected mines; NaN outside the area.
};

/// Between the plane and a raster's coordinates.
struct Projection {
  std::function<Vec(const Vec&)> from_plane = std::identity(), to_plane = std::identity();
};

class MineMap {
 public:
  /// The question must outlive it.
  MineMap(const Question& question, const Solution& solution, const Region& area);

  /// The best fit's open slots in the area, with the most finds for the ground searched first.
  [[nodiscard]] std::vector<PredictedMine> places() const;
  [[nodiscard]] double expected_on_pattern() const;
  [[nodiscard]] double expected_off_pattern() const;
  /// Its cells are about `cell` metres wide, or wider if there would be over `most_cells`.
  [[nodiscard]] Raster raster(const Projection& projection, double cell, double most_cells) const;

 private:
  struct Part {
    double weight;
    minefield::Survey survey;
    int rows;
    minefield::Reach reach;
    std::vector<minefield::Prediction> slots;
  };

  const Question& question_;
  Region area_;
  Boundary boundary_;
  std::vector<Part> parts_;
  std::vector<minefield::Prediction> strays_;  // A point on no row may have others near it.
  double floor_;                               // Mines for each square metre that was not searched.
};

}  // namespace sortie::fitting
