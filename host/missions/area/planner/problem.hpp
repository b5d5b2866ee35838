#pragma once

// What the planner's stages work on. They draw their lines on the water, which drifts with the
// objects' mean, as it lies in the middle of the search.

#include <vector>

#include "host/missions/area/planner/density.hpp"
#include "host/missions/area/routes/keep_outs.hpp"

namespace sortie::area {

class Problem {
 public:
  Problem(const Setting& setting, const KeepOuts& keep_outs);

  /// What sweeping a square metre there gains: the density, with the terrain's factor.
  [[nodiscard]] double worth_at(const Vec& place) const;
  /// The same, but falling off with the distance from the vehicles, or else from the densest place.
  [[nodiscard]] double appeal_at(const Vec& place) const;
  /// Whether no vehicle can get there, to within a cell of the keep-outs' raster.
  [[nodiscard]] bool is_barred(const Vec& place) const {
    return has_keep_outs() && barred_.at(place, to_barred_cells_) > 0;
  }
  [[nodiscard]] bool has_keep_outs() const { return !barred_.values.empty(); }
  /// Where the line takes a vehicle over the ground.
  [[nodiscard]] Line over_ground(const Line& line, int vehicle) const;

  const Setting& setting;
  const KeepOuts& keep_outs;
  Polyline starts;  // One for each vehicle, or none.
  Vec mean;         // Of the objects.
  Window box{};     // It holds the most appealing ground, and far more than can be swept.
  double worthwhile_area = 0;  // Of all ground with any appeal.
  Vec long_axis;               // Of the ground that could be swept.

 private:
  /// Times are from when the vehicles set out.
  [[nodiscard]] Vec shift_at(double seconds) const;
  void bar_keep_outs();
  void choose_ground();

  double seconds_, middle_;
  Density density_;
  Polyline shifts_;  // Of the water from where it is in the middle of the search, at even times.
  Polyline origins_;
  Matrix<2> to_terrain_cells_, to_barred_cells_;
  Field barred_;
};

}  // namespace sortie::area
