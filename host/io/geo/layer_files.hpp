#pragma once

// A layer as files for a GIS, a globe and a handheld GPS. Each feature is one point, line or
// polygon. A layer on Earth must be in WGS84.

#include <string>

#include "host/io/geo/layer.hpp"

namespace sortie {

/// On Earth it follows RFC 7946, so shapes are cut at the date line. Otherwise it names its grid,
/// so that no GIS takes it for degrees.
std::string as_geojson(const Layer& layer, const std::string& description);

/// Both keep the columns `name` and `desc`, which the layer must have, and no others.
std::string as_gpx(const Layer& layer);
std::string as_kml(const Layer& layer);

}  // namespace sortie
