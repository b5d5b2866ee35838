#pragma once

#include <vector>

#include "host/config/source.hpp"
#include "host/missions/area/setting/plane.hpp"

namespace sortie::area {

/// The trajectories of a drift model.
struct Particles {
  std::vector<double> times;  // In seconds from the first.
  /// Each particle's at each time. They are NaN before its first, and stay at its last.
  Polyline places;

  /// From a NetCDF file with `lon` and `lat` by trajectory and time, in degrees as yet.
  static Particles read(const Source& source);

  [[nodiscard]] std::size_t count() const { return places.size() / times.size(); }
  [[nodiscard]] const Vec& first_place() const;
  void move_to(const Plane& plane);
  /// Of those that have a position by then, or else of all at their first.
  [[nodiscard]] Polyline places_at(double seconds) const;
  /// The last time that is not after this one, though never the last of all.
  [[nodiscard]] int step_at(double seconds) const;
};

}  // namespace sortie::area
