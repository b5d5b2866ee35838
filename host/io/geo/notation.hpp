#pragma once

// Places on Earth as people write them.

#include <cstdint>
#include <string>
#include <string_view>

#include "kernels/geometry/algebra.hpp"

namespace sortie {

enum class Axis : std::uint8_t { kLongitude, kLatitude };

struct WrittenAngle {
  double degrees;
  double last_digit = 0;  // In degrees, where it is one of the minutes or the seconds.
  bool has_hemisphere = false;
};

/// Degrees, with or without minutes, seconds and a hemisphere: 49°12'00.5"N, N49 12.008 or -49.2.
/// Throws InputError for anything else, and for a hemisphere of the other axis.
WrittenAngle read_angle(std::string_view text, Axis axis);

struct WrittenPlace {
  Vec degrees;     // Longitude and latitude. Of an MGRS square, they are of its centre.
  Vec last_digit;  // Likewise.
};

/// An MGRS reference, or a latitude and a longitude with their hemispheres. Throws InputError.
WrittenPlace read_place(std::string_view text);

/// Such as "49.20014° north, 36.90012° east".
std::string in_words(const Vec& degrees);

/// Degrees clockwise from north, from a heading in radians counter-clockwise from east.
double bearing_of(double heading);

}  // namespace sortie
