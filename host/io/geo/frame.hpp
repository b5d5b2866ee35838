#pragma once

#include <GeographicLib/LocalCartesian.hpp>
#include <optional>

#include "host/io/geo/crs.hpp"

namespace sortie {

/// The plane that touches the Earth at one of a user's positions, in ground metres east and north
/// of it. For a grid with no place on Earth, it is that grid in metres.
class Frame {
 public:
  Frame(Crs crs, const Vec& origin, double farthest_km = 100);

  [[nodiscard]] const Crs& crs() const { return crs_; }
  /// The same plane, for positions in another system on Earth.
  [[nodiscard]] Frame in(const Crs& other) const;

  /// Throws InputError for a position over `farthest_km` away.
  [[nodiscard]] Vec to_plane(const Vec& position) const;
  [[nodiscard]] Vec to_user(const Vec& place) const;
  /// Likewise, but unbroken at the date line, as a raster or a drawing needs.
  [[nodiscard]] Vec to_map(const Vec& place) const;
  /// Its columns are what a metre east and a metre north of the origin add to a position.
  [[nodiscard]] Matrix<2> units_per_metre() const;

 private:
  Crs crs_;
  Vec origin_;
  double farthest_km_;
  std::optional<GeographicLib::LocalCartesian> tangent_;
};

}  // namespace sortie
