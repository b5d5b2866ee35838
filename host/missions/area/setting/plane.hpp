#pragma once

#include <optional>
#include <string>
#include <vector>

#include "host/config/settings.hpp"
#include "host/io/geo/frame.hpp"
#include "host/io/geo/layer.hpp"
#include "host/io/raster/raster.hpp"

namespace sortie::area {

/// A grid of cells on the plane, which may be turned a little against its axes.
struct Cells {
  Vec corner = Vec::Zero();                 // Of the south-west cell.
  Matrix<2> sides = Matrix<2>::Identity();  // Its columns lead to the next column and row.
  int width = 1, height = 1;

  /// About `across` square cells along the longer side of a box, which they cover.
  static Cells covering(const Window& box, double across);

  [[nodiscard]] std::size_t count() const { return static_cast<std::size_t>(width) * height; }
  [[nodiscard]] double cell_area() const { return signed_area(sides); }
  [[nodiscard]] Vec place_of(double column, double row) const {
    return corner + sides * Vec(column, row);
  }
  [[nodiscard]] Window box() const;
  /// Its rows turn an offset from the corner into a column and a row.
  [[nodiscard]] Matrix<2> to_cells() const;
};

/// Ground metres east and north, in which a search is planned and flown. If none of a scenario's
/// inputs has a place on Earth, they are the user's own coordinates.
class Plane {
 public:
  Plane() = default;
  /// It touches the Earth at `position`, which is in `its_crs`. Plain numbers are in `users_crs`.
  Plane(const Crs& its_crs, const Vec& position, const Crs& users_crs);

  [[nodiscard]] bool on_earth() const { return frame_.has_value(); }
  [[nodiscard]] Crs users_crs() const { return frame_ ? frame_->crs() : Crs(); }
  /// The longitude and latitude of (0, 0), if it is on Earth.
  [[nodiscard]] Vec origin() const { return users_crs().to_wgs84(to_user(Vec::Zero())); }
  /// A system whose coordinates are the plane's own.
  [[nodiscard]] Crs own_crs() const;

  /// Without a `crs`, a position is in the user's. Throws InputError for one that is out of reach.
  [[nodiscard]] Vec place_of(const Vec& position,
                             const std::optional<Crs>& crs = std::nullopt) const;
  [[nodiscard]] Polyline places_of(const Polyline& positions, const std::optional<Crs>& crs) const;
  /// From a point as a study gives it: two numbers, which may have units, or a place in words.
  [[nodiscard]] Vec point(const Json& given) const;
  [[nodiscard]] Vec to_user(const Vec& place) const {
    return frame_ ? frame_->to_user(place) : place;
  }
  [[nodiscard]] Cells cells_of(const Placement& placement, int width, int height) const;

 private:
  std::optional<Frame> frame_;
};

/// Whether a study's value is one point, and not a list of them.
bool is_one_point(const Json& given);
/// The two numbers of a point that is not in words.
Vec numbers_of(const Json& point);

}  // namespace sortie::area
