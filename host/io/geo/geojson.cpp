#include "host/io/geo/geojson.hpp"

#include <functional>

#include "host/base/error.hpp"
#include "host/config/json_text.hpp"

namespace sortie {
namespace {

Vec position_of(const Json& position) {
  return {position.at(0).get<double>(), position.at(1).get<double>()};
}

std::vector<Vec> positions_of(const Json& list) {
  std::vector<Vec> positions;
  for (const Json& position : list) positions.push_back(position_of(position));
  return positions;
}

void add_shape(const std::string& type, const Json& coordinates, Geometries& found) {
  if (type == "Point") {
    found.points.push_back(position_of(coordinates));
  } else if (type == "LineString") {
    found.lines.push_back(positions_of(coordinates));
  } else if (type == "Polygon") {
    Polygon& polygon =
        found.polygons.emplace_back(Polygon{.outline = positions_of(coordinates.at(0))});
    for (std::size_t ring = 1; ring < coordinates.size(); ++ring)
      polygon.holes.push_back(positions_of(coordinates[ring]));
  } else {
    throw InputError("{:.40} is no type of GeoJSON; save it again from a GIS", type);
  }
}

// NOLINTNEXTLINE(misc-no-recursion): as deep as the JSON, which is limited.
void gather(const Json& object, Geometries& found) {
  if (object.is_null()) throw InputError("it has no geometry; give it one, or delete it");
  try {
    const auto type = object.at("type").get<std::string>();
    if (type == "Feature") {
      gather(object.at("geometry"), found);
    } else if (type.ends_with("Collection")) {
      for (std::size_t number = 0;
           const Json& member : object.at(type == "FeatureCollection" ? "features" : "geometries"))
        reading(fmt::format("feature {}", ++number),
                std::function<void()>([&] { gather(member, found); }));
    } else if (type.starts_with("Multi")) {
      for (const Json& part : object.at("coordinates")) add_shape(type.substr(5), part, found);
    } else {
      add_shape(type, object.at("coordinates"), found);
    }
  } catch (const Json::exception&) {
    throw InputError("{} is not GeoJSON; give a type, and coordinates that are numbers",
                     quoted_briefly(object));
  }
}

}  // namespace

bool is_geojson(std::string_view text) {
  const std::size_t first = text.find_first_not_of("\xEF\xBB\xBF \t\r\n");
  return first != std::string_view::npos && text[first] == '{';
}

Geometries read_geojson(std::string_view text) {
  const Json document = parse_json(text);
  Geometries found;
  gather(document, found);
  if (const Json::json_pointer name("/crs/properties/name");
      document.contains(name) && document[name].is_string())
    found.crs = reading("crs", [&] { return Crs::named(document[name].get<std::string>()); });
  return found;
}

}  // namespace sortie
