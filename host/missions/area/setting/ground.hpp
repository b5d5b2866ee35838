#pragma once

// What is on the ground, whoever searches it: the area, the keep-outs, the prior and the terrain.
// Its files are read once for all the cases that share them.

#include <memory>
#include <optional>
#include <string>

#include "host/missions/area/setting/particles.hpp"
#include "host/missions/area/setting/plane.hpp"
#include "host/model/plan.hpp"
#include "kernels/missions/area/scenario.hpp"

namespace sortie::area {

/// A number for each of some cells, with the southernmost row first.
struct Field {
  Cells cells;
  std::vector<double> values{};
  std::optional<Placement> placement{};  // If it is from a raster that has one.

  /// Of the cell that holds a place. `to_cells` is that of its cells.
  [[nodiscard]] double at(const Vec& place, const Matrix<2>& to_cells, double outside = 0) const;
};

struct Ground {
  static std::shared_ptr<const Ground> of(const Settings& scenario);

  std::string fingerprint;
  Plane plane;
  Region area;  // Empty unless it is given, and fixed.
  Region keep_outs;

  // The prior is uniform in the area, unless it is one of these.
  std::optional<double> sigma;
  std::optional<Field> chances;  // They add up to 1.
  std::optional<Particles> particles;
  Vec mean = Vec::Zero();        // At the prior's time. Kernels measure places from it.
  Window box{};                  // Where the objects are then.
  std::optional<Field> factors;  // Of the terrain.

  // As kernels take them.
  Tables tables;
  Prior prior;
  Trajectories trajectories;
  Terrain terrain;

  [[nodiscard]] Pair<float> for_kernels(const Vec& place) const {
    return pair_of<float>((place - mean).cast<float>());
  }
};

/// The mean ± 3 standard deviations, on each axis.
Window three_sds_about(const Vec& mean, const Vec& variances);

}  // namespace sortie::area
