#include "host/missions/area/setting/shapes.hpp"

#include <algorithm>
#include <ranges>

#include "host/base/error.hpp"
#include "host/io/places/places.hpp"
#include "host/missions/area/setting/keys.hpp"
#include "host/model/planner.hpp"

namespace sortie::area {
namespace {

constexpr std::size_t kMostCorners = 20'000;
constexpr std::size_t kMostWaypoints = 500'000;

bool is_table(const Source& source) {
  return is_delimited_text(source.contents()) || is_workbook(source);
}

/// A file that names no system, as GeoJSON need not, is in degrees if its positions could be those
/// of one search. As metres they would span under 9. A table's columns get less benefit of the
/// doubt.
std::optional<Crs> crs_of(const std::optional<Crs>& declared, const Polyline& positions,
                          bool is_from_columns) {
  constexpr double kWidestDegrees = 9;
  if (declared || positions.empty()) return declared;
  const Crs degrees = Crs::wgs84();
  const auto is_near_first = [&](const Vec& position) {
    return could_be_degrees(position) &&
           (degrees.unwrapped(position, positions.front()) - positions.front())
                   .cwiseAbs()
                   .maxCoeff() < kWidestDegrees;
  };
  const bool are_degrees = is_from_columns ? look_like_degrees(positions)
                                           : std::ranges::all_of(positions, is_near_first);
  return are_degrees ? std::optional(degrees) : std::nullopt;
}

Shapes shapes_of(const Layer& layer) {
  Shapes shapes;
  for (const Feature& feature : layer.features) {
    shapes.geometry.lines.append_range(feature.geometry.lines);
    shapes.geometry.polygons.append_range(feature.geometry.polygons);
  }
  shapes.crs = crs_of(layer.crs, shapes.positions(), false);
  return shapes;
}

/// A table's points, or a GIS file's, in their order.
Shapes points_as_a_line(const Source& source) {
  const Places places = read_places(source, {});
  if (places.positions.empty()) throw InputError("it has no points; add some");
  return {.geometry = {.lines = {places.positions}},
          .crs = crs_of(places.crs, places.positions, is_table(source))};
}

/// Whether it lists points, and not lists of them or files.
bool lists_points(const Json& given) {
  return given.is_array() && !given.empty() && given[0].is_array() && is_one_point(given[0]);
}

Polyline listed_points(const Json& given, const Plane& plane) {
  if (!lists_points(given))
    throw InputError("give a list of points, as in [[0, 0], [100, 0], [100, 50]]");
  Polyline positions;
  for (const Json& point : given)
    positions.push_back(
        reading(fmt::format("point {}", positions.size() + 1), [&] { return numbers_of(point); }));
  return plane.places_of(positions, std::nullopt);
}

}  // namespace

Polyline Shapes::positions() const {
  Polyline all = corners_of(geometry.polygons);
  all.append_range(geometry.lines | std::views::join);
  return all;
}

Shapes polygons_in(const Source& source) {
  if (is_table(source)) {
    const Shapes corners = points_as_a_line(source);
    return {.geometry = {.polygons = {{.outline = corners.geometry.lines.front()}}},
            .crs = corners.crs};
  }
  const std::optional<Layer> layer = layer_with(Shape::kPolygons, source);
  if (!layer)
    throw InputError("it has no polygons; draw the ground as polygons, and not as lines or points");
  return shapes_of(*layer);
}

Shapes lines_in(const Source& source) {
  const std::optional<Layer> layer =
      is_table(source) ? std::nullopt : layer_with(Shape::kLines, source);
  return layer ? shapes_of(*layer) : points_as_a_line(source);
}

Region region_given(const Settings& scenario, const std::string& key, const Plane& plane) {
  const Json& given = scenario[key];
  if (given.is_null()) return {};
  return reading(label_of(scenario, key), [&] {
    std::vector<Polygon> polygons;
    if (given.is_string()) {
      const Shapes shapes = polygons_in(scenario.file(key));
      for (Polygon& polygon : polygons = shapes.geometry.polygons) {
        polygon.outline = plane.places_of(polygon.outline, shapes.crs);
        for (Ring& hole : polygon.holes) hole = plane.places_of(hole, shapes.crs);
      }
    } else {
      for (const Json& ring : lists_points(given) ? Json::array({given}) : given)
        polygons.push_back({.outline = listed_points(ring, plane)});
    }
    if (const std::size_t corners = corners_of(polygons).size(); corners > kMostCorners)
      throw InputError("it has {} corners, and the limit is {}; simplify it in a GIS", corners,
                       kMostCorners);
    return united(polygons);
  });
}

std::vector<Polyline> waypoints_given(const Settings& scenario, const Plane& plane) {
  const std::string key = "policy.waypoints";
  const Json& given = scenario[key];
  if (given.is_null() || given.empty())
    throw InputError(
        "{} is missing; give a list of points or a file, or a list of those with one for each "
        "vehicle",
        key);
  std::vector<Polyline> lines;
  for (const Json& each : given.is_string() || lists_points(given) ? Json::array({given}) : given) {
    if (!each.is_string()) {
      lines.push_back(reading(key, [&] { return listed_points(each, plane); }));
      continue;
    }
    reading(fmt::format("{}: {}", key, each.get<std::string>()), [&] {
      const Shapes shapes = lines_in(scenario.file_at(each));
      for (const Polyline& line : shapes.geometry.lines)
        lines.push_back(plane.places_of(line, shapes.crs));
    });
  }
  if (const auto points = std::ranges::distance(lines | std::views::join);
      std::cmp_greater(points, kMostWaypoints))
    throw InputError("{} has {} points, and the limit is {}; thin them out", key, points,
                     kMostWaypoints);
  return lines;
}

std::string label_of(const Settings& scenario, const std::string& key) {
  return scenario[key].is_string() ? fmt::format("{}: {}", key, scenario.word(key)) : key;
}

std::string fingerprint_of(const Settings& scenario,
                           const std::function<bool(std::string_view)>& counts) {
  const Planner* planner = counts("policy.name") ? scenario.planner() : nullptr;
  std::string text = planner == nullptr ? "" : fmt::format("{};", planner->serial);
  for (const Key& key : keys()) {
    if (!counts(key.name)) continue;
    const Json& value = scenario[key.name];
    text += value.dump(-1, ' ', false, Json::error_handler_t::replace) + ';';
    if (value.is_string() ? !key.domain.names_a_file : !key.domain.lists_files) continue;
    for (const Json& part : value) {  // A value that is no list is its own one part.
      if (part.is_string()) text += scenario.file_at(part).fingerprint();
    }
  }
  return text;
}

}  // namespace sortie::area
