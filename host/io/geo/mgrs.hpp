#pragma once

// The Military Grid Reference System (NGA.STND.0037), which names squares of UTM by letters.

#include <string>

#include "host/io/geo/crs.hpp"

namespace sortie {

/// The UTM zone of a longitude and a latitude, or near a pole its polar grid.
Crs utm_at(const Vec& degrees);

struct MgrsSquare {
  Vec centre;   // Longitude and latitude.
  double side;  // In metres.
};

/// From capitals and digits alone, as in "37UCQ4702151811". Throws InputError.
MgrsSquare read_mgrs(const std::string& reference);

/// To the metre. It is empty near the poles, which UTM does not reach.
std::string mgrs_of(const Vec& degrees);

}  // namespace sortie
