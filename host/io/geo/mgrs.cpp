#include "host/io/geo/mgrs.hpp"

#include <algorithm>
#include <cmath>
#include <regex>

#include "host/base/error.hpp"

namespace sortie {
namespace {

constexpr std::string_view kGridLetters = "ABCDEFGHJKLMNPQRSTUVWXYZ";
constexpr std::string_view kBandLetters = kGridLetters.substr(2, 20);  // Each 8°, from 80° south.
constexpr int kSquareMetres = 100'000;
constexpr int kColumnLetters = 8;  // Of one zone. Three zones in turn use all 24.
constexpr int kRowLetters = 20;

bool is_polar(const Vec& degrees) { return degrees.y() < -80 || degrees.y() >= 84; }

/// The last band is 12° high.
int band_at(double latitude) {
  return std::min(static_cast<int>(std::floor(latitude / 8)) + 10, 19);
}

int zone_at(const Vec& degrees) {
  const double longitude = std::remainder(degrees.x(), 360);
  const int zone = static_cast<int>((longitude + 180) / 6) % 60 + 1;
  const char band = kBandLetters[band_at(degrees.y())];
  // The zones of south-west Norway and of Svalbard are wider.
  if (band == 'V' && zone == 31 && longitude >= 3) return 32;
  if (band == 'X' && longitude >= 0 && longitude < 42)
    return 31 + 2 * static_cast<int>((longitude + 3) / 12);
  return zone;
}

Crs zone_crs(int zone, bool is_north) {
  return Crs::named(std::to_string((is_north ? 32'600 : 32'700) + zone));
}

int first_column_letter(int zone) { return (zone - 1) % 3 * kColumnLetters; }
int first_row_letter(int zone) { return zone % 2 == 0 ? 5 : 0; }

}  // namespace

Crs utm_at(const Vec& degrees) {
  if (is_polar(degrees)) return Crs::named(degrees.y() > 0 ? "EPSG:5041" : "EPSG:5042");
  return zone_crs(zone_at(degrees), degrees.y() >= 0);
}

MgrsSquare read_mgrs(const std::string& reference) {
  const auto refusal = [&] {
    return InputError("\"{:.40}\" is no MGRS reference such as 37U CQ 47021 51811; mend it",
                      reference);
  };
  static const std::regex form(R"((\d\d?)([C-HJ-NP-X])([A-HJ-NP-Z])([A-HJ-NP-V])((?:\d\d){1,8}))");
  std::smatch parts;
  if (!std::regex_match(reference, parts, form)) throw refusal();
  const int zone = std::stoi(parts.str(1));
  const auto band = static_cast<int>(kBandLetters.find(parts.str(2)));
  const int column = static_cast<int>(kGridLetters.find(parts.str(3))) - first_column_letter(zone);
  const int row = static_cast<int>(kGridLetters.find(parts.str(4))) - first_row_letter(zone);
  if (zone < 1 || zone > 60 || column < 0 || column >= kColumnLetters) throw refusal();

  const std::string digits = parts.str(5);
  const std::size_t half = digits.size() / 2;
  const double side = kSquareMetres / std::pow(10, half);
  Vec metres =
      kSquareMetres * Vec(column + 1, row) +
      side * Vec(std::stod(digits.substr(0, half)) + 0.5, std::stod(digits.substr(half)) + 0.5);
  // The rows' letters repeat every 2,000 km, and the band says which turn is meant.
  constexpr double kTurn = kRowLetters * kSquareMetres;
  const double middle_latitude = 8 * band - 76;
  const Crs crs = zone_crs(zone, middle_latitude > 0);
  const double middle = crs.from_wgs84({6 * zone - 183, middle_latitude}).y();
  metres.y() += kTurn * std::round((middle - metres.y()) / kTurn);
  const Vec centre = crs.to_wgs84(metres);
  constexpr double kSlackDegrees = 0.1;  // For a square that lies across the edge of its band.
  if (band < band_at(centre.y() - kSlackDegrees) || band > band_at(centre.y() + kSlackDegrees))
    throw refusal();
  return {.centre = centre, .side = side};
}

std::string mgrs_of(const Vec& degrees) {
  if (is_polar(degrees)) return "";
  const int zone = zone_at(degrees);
  const Vec metres = utm_at(degrees).from_wgs84(degrees);
  const auto [column, easting] = std::div(static_cast<int>(metres.x()), kSquareMetres);
  const auto [row, northing] = std::div(static_cast<int>(metres.y()), kSquareMetres);
  return fmt::format("{:02}{}{}{}{:05}{:05}", zone, kBandLetters[band_at(degrees.y())],
                     kGridLetters[first_column_letter(zone) + column - 1],
                     kGridLetters[(first_row_letter(zone) + row) % kRowLetters], easting, northing);
}

}  // namespace sortie
