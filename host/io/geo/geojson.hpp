#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "host/io/geo/crs.hpp"
#include "host/io/geo/region.hpp"

namespace sortie {

/// The geometries of a GeoJSON text, in its order.
struct Geometries {
  std::optional<Crs> crs;  // If it names one, as files from before RFC 7946 may.
  std::vector<Vec> points;
  std::vector<std::vector<Vec>> lines;
  std::vector<Polygon> polygons;
};

bool is_geojson(std::string_view text);
Geometries read_geojson(std::string_view text);

}  // namespace sortie
