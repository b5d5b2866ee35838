#include "host/missions/search/waypoints.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "host/base/cache.hpp"
#include "host/base/error.hpp"
#include "host/io/geo/layer.hpp"
#include "host/io/places/places.hpp"
#include "host/missions/search/given_rows.hpp"
#include "host/missions/search/keys.hpp"

namespace sortie::search {
namespace {

struct Route {
  std::vector<Polyline> lines;
  std::optional<Crs> crs;
};

/// A GIS file's lines if it has any, and else its points in their order.
Route route_in(const Source& source, const std::optional<Crs>& crs) {
  const bool is_table = is_delimited_text(source.contents()) || is_workbook(source);
  const std::optional<Layer> layer = is_table ? std::nullopt : layer_with(Shape::kLines, source);
  if (!layer) {
    const Places places = read_places(source, {.crs = crs});
    if (places.positions.empty()) throw InputError("it has no rows; add some");
    return {{places.positions}, places.crs};
  }
  Route route{.lines = {}, .crs = agreed_crs(layer->crs, crs)};
  for (const Feature& feature : layer->features)
    route.lines.insert(route.lines.end(), feature.geometry.lines.begin(),
                       feature.geometry.lines.end());
  return route;
}

/// On a world with no place on Earth, a GeoJSON file's word that it is in degrees counts for
/// nothing, since a GIS says that of any. How far its path goes is what tells.
std::optional<Crs> crs_off_earth(const Route& route, const Terrain& terrain) {
  if (route.crs && !route.crs->in_degrees()) return route.crs;
  Window box = Window::at(route.lines.front().front());
  for (const Polyline& line : route.lines) {
    for (const Vec& point : line) box.take_in(point);
  }
  const double span = (box.high - box.low).maxCoeff();
  // A path that spans less than a cell is of no use as metres, and one of 3° is far for a search.
  const double widest = route.crs ? 3 : std::min(terrain.cell_size, 1.0);
  const bool in_degrees = could_be_degrees(box.low) && span < widest && (span > 0 || route.crs);
  return in_degrees ? std::optional(Crs::wgs84()) : std::nullopt;
}

Route given_route(const Settings& scenario, const Terrain& terrain) {
  const std::string key = "policy.waypoints";
  const std::optional<Crs> crs = crs_of(scenario, "policy.waypoints_crs");
  if (scenario[key].is_string()) {
    Route route = route_in(scenario.file(key), crs);
    if (!crs && !terrain.placement.crs.on_earth()) route.crs = crs_off_earth(route, terrain);
    return route;
  }
  Polyline line;
  for_each_given_row(scenario, key, {{{"x"}, {"y"}}}, "",
                     [&](const std::vector<double>& row) { line.emplace_back(row[0], row[1]); });
  return {{line}, crs};
}

std::vector<Path> read_lines(const Settings& scenario, const Terrain& terrain) {
  const std::string key = "policy.waypoints";
  if (!scenario.has(key))
    throw InputError("{} is missing; give {}", key,
                     std::ranges::find(keys(), key, &Key::name)->domain.description);
  const std::string file =
      scenario[key].is_string() ? fmt::format("{}: {}", key, scenario.word(key)) : "";
  const Route route = reading(file, [&] { return given_route(scenario, terrain); });
  std::vector<Path> lines;
  std::size_t count = 0;
  for (const Polyline& line : route.lines) {
    Path& path = lines.emplace_back();
    for (const Vec& point : line) {
      try {
        path.push_back(terrain.to_cells(point, route.crs));
        ++count;
      } catch (const InputError& error) {
        throw InputError("{}: point {} {}", file.empty() ? key : file, count + 1, error.what());
      }
    }
  }
  return lines;
}

/// Cases that differ in other keys read and project their waypoints once.
std::vector<Path> lines_of(const Settings& scenario, const Terrain& terrain) {
  const Json& given = scenario["policy.waypoints"];
  if (!given.is_string()) return read_lines(scenario, terrain);
  static Cache<std::string, std::vector<Path>> known(4);
  return *known.get(terrain.key + scenario.file("policy.waypoints").fingerprint() +
                        scenario["policy.waypoints_crs"].dump(),
                    [&] { return read_lines(scenario, terrain); });
}

/// Lines that follow on from each other are one, however a GIS has cut it up.
std::vector<Path> joined_where_they_meet(const std::vector<Path>& lines) {
  std::vector<Path> joined;
  for (const Path& line : lines) {
    const bool follows_on = !joined.empty() && joined.back().back() == line.front();
    if (!follows_on) joined.emplace_back();
    joined.back().insert(joined.back().end(), line.begin() + (follows_on ? 1 : 0), line.end());
  }
  return joined;
}

void add_stretches(const Path& line, int count, std::vector<Path>& paths) {
  const double length = length_of(line);
  Point place = line.front();
  double along = 0;  // Up to the point before `next`.
  std::size_t next = 1;
  for (int stretch = 1; stretch <= count; ++stretch) {
    Path& path = paths.emplace_back(1, place);
    const double end = stretch == count ? HUGE_VAL : length * stretch / count;
    for (; next < line.size(); ++next) {
      const double leg = distance_between(line[next - 1], line[next]);
      if (along + leg > end) {
        path.push_back(part_way(line[next - 1], line[next], (end - along) / leg));
        break;
      }
      path.push_back(line[next]);
      along += leg;
    }
    place = path.back();
  }
}

/// Each line gets a vehicle, and each further vehicle goes to the line whose stretches are longest.
std::vector<Path> cut_among(const std::vector<Path>& lines, const std::vector<double>& lengths,
                            int vehicles) {
  std::vector<int> counts(lines.size(), 1);
  for (auto left = vehicles - std::ssize(lines); left > 0; --left) {
    std::size_t longest = 0;
    for (std::size_t line = 1; line < lines.size(); ++line) {
      if (lengths[line] / counts[line] > lengths[longest] / counts[longest]) longest = line;
    }
    ++counts[longest];
  }
  std::vector<Path> paths;
  for (std::size_t line = 0; line < lines.size(); ++line)
    add_stretches(lines[line], counts[line], paths);
  return paths;
}

/// Each vehicle takes the next whole lines, up to about an equal share of what is left.
std::vector<Path> dealt_among(const std::vector<Path>& lines, const std::vector<double>& lengths,
                              int vehicles) {
  std::vector<Path> paths;
  double left = std::accumulate(lengths.begin(), lengths.end(), 0.0);
  std::size_t line = 0;
  for (std::size_t others = vehicles; others-- > 0;) {
    Path& path = paths.emplace_back();
    const double for_others = left * static_cast<double>(others) / static_cast<double>(others + 1);
    do {
      path.insert(path.end(), lines[line].begin(), lines[line].end());
      left -= lengths[line++];
    } while (line + others < lines.size() &&
             (others == 0 || left - lengths[line] / 2 >= for_others));
  }
  return paths;
}

}  // namespace

double length_of(const Path& path) {
  double length = 0;
  for (std::size_t point = 1; point < path.size(); ++point)
    length += distance_between(path[point - 1], path[point]);
  return length;
}

std::vector<Path> waypoint_paths(const Settings& scenario, const Terrain& terrain) {
  const int vehicles = scenario.whole("vehicle.count");
  std::vector<Path> lines = lines_of(scenario, terrain);
  if (std::ssize(lines) != vehicles) lines = joined_where_they_meet(lines);
  std::vector<double> lengths(lines.size());
  std::ranges::transform(lines, lengths.begin(), [](const Path& line) { return length_of(line); });
  std::vector<Path> paths = std::ssize(lines) > vehicles ? dealt_among(lines, lengths, vehicles)
                                                         : cut_among(lines, lengths, vehicles);
  if (const CellId start = terrain.start_cell(scenario); start != kNoCell) {
    for (Path& path : paths) path.insert(path.begin(), centre_of(start));
  }
  return paths;
}

}  // namespace sortie::search
