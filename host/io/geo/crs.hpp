#pragma once

#include <optional>
#include <span>
#include <string>

#include "kernels/geometry/algebra.hpp"

namespace sortie {

/// A coordinate system: any that PROJ knows, or a grid with no known place on Earth. The easting
/// or longitude always comes first.
class Crs {
 public:
  /// A grid with no known place, whose unit is so many metres.
  explicit Crs(double metres_per_unit = 1) : unit_(metres_per_unit) {}
  static Crs wgs84();
  /// From a code such as "EPSG:27700", the text of a .prj, or a PROJ string. Throws InputError for
  /// one that PROJ does not know.
  static Crs named(const std::string& definition);
  /// From GDAL's OGRSpatialReferenceH, unless that is null or stands for no system.
  static std::optional<Crs> declared_by(void* reference);

  [[nodiscard]] bool on_earth() const { return system_ != nullptr; }
  [[nodiscard]] bool in_degrees() const;
  /// Nominal metres, which a projection's scale makes more or less on the ground. Not for degrees.
  [[nodiscard]] double metres_per_unit() const { return unit_; }
  /// What turns lengths in another grid's unit into this one's. Headings seldom say which foot they
  /// mean, so the two feet count as one.
  [[nodiscard]] double units_per(const Crs& other) const;
  /// Its EPSG code if it has one, and else its title.
  [[nodiscard]] std::string name() const;
  [[nodiscard]] std::string wkt() const;
  bool operator==(const Crs& other) const;

  /// Whether a longitude and a latitude lie within a few degrees of the area that it is meant for.
  [[nodiscard]] bool is_meant_for(const Vec& degrees) const;

  /// Both throw InputError for a position that this system does not have.
  [[nodiscard]] Vec to_wgs84(const Vec& position) const;
  [[nodiscard]] Vec from_wgs84(const Vec& degrees) const;
  /// The same place, with its x carried on past the edge of the map if that brings it near `other`.
  [[nodiscard]] Vec unwrapped(const Vec& position, const Vec& other) const;

 private:
  struct System;

  System* system_ = nullptr;
  double unit_;
};

/// The area of the parallelogram that a matrix's columns span, which is negative for a mirror
/// image.
inline double signed_area(const Matrix<2>& sides) { return left(sides.col(0)).dot(sides.col(1)); }

bool could_be_degrees(const Vec& position);

/// For positions that name no system: whether they could be degrees, and most lie within half of
/// one of each other. As metres, they would then be too near for a field or a route.
bool look_like_degrees(std::span<const Vec> positions);

/// A system that the user gave, unless the file names another, which is an InputError.
std::optional<Crs> agreed_crs(const std::optional<Crs>& of_file, const std::optional<Crs>& given);

}  // namespace sortie
