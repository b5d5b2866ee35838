#include "host/io/geo/crs.hpp"

#include <GeographicLib/TransverseMercator.hpp>
#include <boost/algorithm/string/predicate.hpp>
#include <charconv>
#include <cmath>

#include "host/base/error.hpp"

namespace sortie {
namespace {

constexpr double kEquatorRadius = 6378137;

}  // namespace

bool could_be_degrees(const Vec& position) {
  return position.x() >= -180 && position.x() <= 360 && std::abs(position.y()) <= 90;
}

Crs Crs::named(std::string_view name) {
  if (boost::iends_with(name, "CRS84") || boost::iequals(name, "WGS84")) return wgs84();
  const std::string_view digits = name.substr(name.rfind(':') + 1);
  int code = 0;
  const bool is_number = std::from_chars(digits.begin(), digits.end(), code).ptr == digits.end();
  const bool is_utm =
      (code / 100 == 326 || code / 100 == 327) && code % 100 >= 1 && code % 100 <= 60;
  if (is_number && (code == kWgs84 || code == kWebMercator || is_utm)) return Crs(code);
  throw InputError(
      "{:.60} is not a known system; give EPSG:4326, EPSG:3857 or a UTM zone (EPSG:32601 to "
      "32760), or none for any grid in metres",
      name);
}

std::string Crs::name() const {
  return on_earth() ? fmt::format("EPSG:{}", code_) : "planar metres";
}

std::string Crs::wkt() const {
  constexpr std::string_view kGeographic =
      R"(GEOGCS["GCS_WGS_1984",DATUM["D_WGS_1984",SPHEROID["WGS_1984",6378137.0,298.257223563]],)"
      R"(PRIMEM["Greenwich",0.0],UNIT["Degree",0.0174532925199433]])";
  if (!on_earth()) return R"(LOCAL_CS["Planar metres",UNIT["Meter",1.0]])";
  if (in_degrees()) return std::string(kGeographic);
  if (code_ == kWebMercator) {
    return fmt::format(
        R"(PROJCS["WGS_1984_Web_Mercator_Auxiliary_Sphere",{},PROJECTION["Mercator_Auxiliary_Sphere"],)"
        R"(PARAMETER["False_Easting",0.0],PARAMETER["False_Northing",0.0],PARAMETER["Central_Meridian",0.0],)"
        R"(PARAMETER["Standard_Parallel_1",0.0],PARAMETER["Auxiliary_Sphere_Type",0.0],UNIT["Meter",1.0]])",
        kGeographic);
  }
  return fmt::format(
      R"(PROJCS["WGS_1984_UTM_Zone_{}{}",{},PROJECTION["Transverse_Mercator"],)"
      R"(PARAMETER["False_Easting",500000.0],PARAMETER["False_Northing",{:.1f}],PARAMETER["Central_Meridian",{:.1f}],)"
      R"(PARAMETER["Scale_Factor",0.9996],PARAMETER["Latitude_Of_Origin",0.0],UNIT["Meter",1.0]])",
      code_ % 100, false_origin().y() > 0 ? 'S' : 'N', kGeographic, false_origin().y(),
      central_meridian());
}

Vec Crs::to_wgs84(const Vec& position) const {
  const double farthest = code_ == kWebMercator ? 2.1e7 : 3e6;
  if (in_degrees() ? !could_be_degrees(position)
                   : std::abs(position.x()) > farthest || std::abs(position.y()) > 2.1e7) {
    throw InputError("({}, {}) is no position in {}; check --crs, and which column is which",
                     position.x(), position.y(), name());
  }
  if (in_degrees()) return position;
  if (code_ == kWebMercator)
    return Vec(position.x() / kEquatorRadius, std::atan(std::sinh(position.y() / kEquatorRadius))) /
           math::kDegree;
  const Vec offset = position - false_origin();
  Vec degrees;
  GeographicLib::TransverseMercator::UTM().Reverse(central_meridian(), offset.x(), offset.y(),
                                                   degrees.y(), degrees.x());
  return degrees;
}

Vec Crs::from_wgs84(const Vec& degrees) const {
  if (in_degrees()) return degrees;
  if (code_ == kWebMercator)
    return kEquatorRadius *
           Vec(degrees.x() * math::kDegree, std::asinh(std::tan(degrees.y() * math::kDegree)));
  Vec offset;
  GeographicLib::TransverseMercator::UTM().Forward(central_meridian(), degrees.y(), degrees.x(),
                                                   offset.x(), offset.y());
  return offset + false_origin();
}

Frame::Frame(Crs crs, const Vec& origin)
    : crs_(crs), origin_(crs.on_earth() ? crs.to_wgs84(origin) : origin) {
  if (crs.on_earth()) tangent_.emplace(origin_.y(), origin_.x());
}

Vec Frame::to_plane(const Vec& position, const Crs& crs) const {
  constexpr double kMostDrop = 800;  // Below the plane, at about 100 km.
  if (!tangent_) return position - origin_;
  const Vec degrees = crs.to_wgs84(position);
  Vec place;
  double height = 0;
  tangent_->Forward(degrees.y(), degrees.x(), 0, place.x(), place.y(), height);
  if (height < -kMostDrop)
    throw InputError(
        "({}, {}) is over 100 km from the other points; mend it, or check which coordinate is "
        "which",
        position.x(), position.y());
  return place;
}

Vec Frame::to_geojson(const Vec& place) const {
  if (!tangent_) return place + origin_;
  Vec degrees;
  double height = 0;
  tangent_->Reverse(place.x(), place.y(), -place.squaredNorm() / (2 * kEquatorRadius), degrees.y(),
                    degrees.x(), height);
  return degrees;
}

Vec Frame::to_user(const Vec& place) const {
  if (!tangent_) return to_geojson(place);
  Vec degrees = to_geojson(place);
  degrees.x() =
      origin_.x() + std::remainder(degrees.x() - origin_.x(), 360);  // Unbroken at the date line.
  return crs_.from_wgs84(degrees);
}

}  // namespace sortie
