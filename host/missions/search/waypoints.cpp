#include "host/missions/search/waypoints.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "host/base/error.hpp"
#include "host/io/geo/geojson.hpp"
#include "host/missions/search/given_rows.hpp"
#include "host/missions/search/keys.hpp"

namespace sortie::search {
namespace {

std::vector<Path> read_lines(const Settings& scenario, const Terrain& terrain) {
  const std::string key = "policy.waypoints";
  if (!scenario.has(key))
    throw InputError("{} is missing; give {}", key,
                     std::ranges::find(keys(), key, &Key::name)->domain.description);
  std::vector<Path> lines;
  std::size_t points = 0;
  const auto add = [&](double x, double y) {
    try {
      lines.back().push_back(terrain.to_cells({.x = x, .y = y}));
      ++points;
    } catch (const InputError& error) {
      throw InputError("point {} {}", points + 1, error.what());
    }
  };
  if (!scenario[key].is_string() || !is_geojson(scenario.file(key).contents)) {
    lines.emplace_back();
    for_each_given_row(scenario, key, {{{"easting"}, {"northing"}}, {{"x"}, {"y"}}}, "",
                       [&](const std::vector<double>& row) { add(row[0], row[1]); });
    return lines;
  }
  reading(fmt::format("{}: {}", key, scenario.word(key)), [&] {
    const Geometries found = read_geojson(scenario.file(key).contents);
    for (const auto& line :
         found.lines.empty() ? std::vector<std::vector<Vec>>{found.points} : found.lines) {
      if (!line.empty()) lines.emplace_back();
      for (const Vec& point : line) add(point.x(), point.y());
    }
    if (lines.empty()) throw InputError("it holds no line and no point; draw the path as a line");
  });
  return lines;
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
  std::vector<Path> lines = read_lines(scenario, terrain);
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
