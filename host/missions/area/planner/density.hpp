#pragma once

#include "host/missions/area/setting/setting.hpp"

namespace sortie::area {

/// The chance for each square metre that an object is there, at one time.
class Density {
 public:
  /// The time is from the prior's.
  Density(const Setting& setting, double seconds);

  [[nodiscard]] double at(const Vec& place) const {
    return chances_->at(place - shift_, to_cells_) * per_area_;
  }
  [[nodiscard]] Cells cells() const;
  /// Of each cell, with the southernmost row first.
  [[nodiscard]] const std::vector<double>& chances() const { return chances_->values; }
  /// The chances are those of this field, moved by this much.
  [[nodiscard]] const Field& field() const { return *chances_; }
  [[nodiscard]] const Vec& shift() const { return shift_; }
  /// The chance of the densest ground of this area.
  [[nodiscard]] double most_within(double square_metres) const;

 private:
  std::shared_ptr<const Field> chances_;
  Vec shift_;  // How far they have drifted as one.
  Matrix<2> to_cells_;
  double per_area_;
};

/// The chance of each cell, as a smooth estimate from samples with these weights. They need not add
/// up to 1.
Field smoothed(const Polyline& places, std::span<const float> weights, double distinct,
               double least_width);

/// No route within the budget has a greater `success`: it is that of the densest ground of area W ×
/// distance.
double success_bound(const Setting& setting);

}  // namespace sortie::area
