#pragma once

#include <GeographicLib/LocalCartesian.hpp>
#include <optional>
#include <string>
#include <string_view>

#include "kernels/core/algebra.hpp"

namespace sortie {

/// A coordinate system: WGS84 as (longitude, latitude), a UTM zone, Web Mercator, or metres on a
/// plane.
class Crs {
 public:
  Crs() = default;
  static Crs wgs84() { return Crs(kWgs84); }
  /// From "EPSG:n", or a name in GeoJSON. Throws InputError for any other system.
  static Crs named(std::string_view name);

  [[nodiscard]] bool on_earth() const { return code_ != 0; }
  [[nodiscard]] bool in_degrees() const { return code_ == kWgs84; }
  [[nodiscard]] std::string name() const;
  /// For a .prj file.
  [[nodiscard]] std::string wkt() const;
  bool operator==(const Crs&) const = default;

  /// Throws InputError for a position that this system does not have.
  [[nodiscard]] Vec to_wgs84(const Vec& position) const;
  [[nodiscard]] Vec from_wgs84(const Vec& degrees) const;

 private:
  static constexpr int kWgs84 = 4326;
  static constexpr int kWebMercator = 3857;

  explicit Crs(int code) : code_(code) {}
  [[nodiscard]] double central_meridian() const { return 6 * (code_ % 100) - 183; }
  [[nodiscard]] Vec false_origin() const { return {5e5, code_ > 32700 ? 1e7 : 0}; }

  int code_ = 0;
};

bool could_be_degrees(const Vec& position);

/// The plane that touches the Earth at one of a user's positions, in ground metres east and north
/// of it.
class Frame {
 public:
  Frame(Crs crs, const Vec& origin);

  [[nodiscard]] const Crs& crs() const { return crs_; }
  /// From `crs`, which may be another system than the user's.
  [[nodiscard]] Vec to_plane(const Vec& position, const Crs& crs) const;
  [[nodiscard]] Vec to_plane(const Vec& position) const { return to_plane(position, crs_); }
  [[nodiscard]] Vec to_user(const Vec& place) const;
  /// WGS84 where the place on Earth is known, and else the user's own.
  [[nodiscard]] Vec to_geojson(const Vec& place) const;

 private:
  Crs crs_;
  Vec origin_;
  std::optional<GeographicLib::LocalCartesian> tangent_;
};

}  // namespace sortie
