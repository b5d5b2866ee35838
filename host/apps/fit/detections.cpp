#include "host/apps/fit/detections.hpp"

#include <algorithm>

#include "host/apps/fit/place_order.hpp"
#include "host/apps/fit/rounding.hpp"
#include "host/base/error.hpp"
#include "host/base/median.hpp"
#include "host/config/json_text.hpp"
#include "host/io/geo/geojson.hpp"
#include "host/io/table/sheet.hpp"

namespace sortie::fitting {
namespace {

/// In metres. Mines may be laid this close, so reports that are further apart are merged only where
/// their error is known to be larger.
constexpr double kWidestRepeat = 0.75;

Reports reports_in_geojson(std::string_view text, const std::optional<Crs>& given) {
  const Geometries found = read_geojson(text);
  if (!found.lines.empty() || !found.polygons.empty())
    throw InputError(
        "it holds lines or polygons; give the mines as points, and polygons with --searched");
  if (given && found.crs && given != found.crs)
    throw InputError("it says that it is in {}, and --crs is {}; leave --crs out",
                     found.crs->name(), given->name());
  const Crs usual = std::ranges::all_of(found.points, could_be_degrees) ? Crs::wgs84() : Crs();
  Reports reports{.crs = given.value_or(found.crs.value_or(usual)),
                  .positions = found.points,
                  .origins = {},
                  .note = "its points"};
  for (std::size_t index = 0; index < found.points.size(); ++index)
    reports.origins.push_back(fmt::format("point {}", index + 1));
  return reports;
}

Reports reports_in_table(std::string_view text, const std::vector<std::string>& columns,
                         const std::optional<Crs>& given) {
  const ColumnNames longitude{"longitude", "lon", "lng", "long"};
  const ColumnNames latitude{"latitude", "lat"};
  std::vector<std::vector<ColumnNames>> layouts{
      {longitude, latitude},
      {{"easting", "east"}, {"northing", "north"}},
      {{"x", "point_x", "xcoord"}, {"y", "point_y", "ycoord"}}};
  const bool projected = given && !given->in_degrees();
  if (projected) layouts.erase(layouts.begin());
  if (!columns.empty()) layouts = {{{columns.at(0)}, {columns.at(1)}}};
  const Sheet sheet = read_sheet(text, layouts);

  const auto is_headed = [&](const ColumnNames& x, const ColumnNames& y) {
    return has_name(sheet.headings[0], x) && has_name(sheet.headings[1], y);
  };
  if (is_headed(latitude, longitude))
    throw InputError("--columns has the latitude first; give the longitude, which is x, first");
  Reports reports{
      .crs = given.value_or(is_headed(longitude, latitude) ? Crs::wgs84() : Crs()),
      .positions = {},
      .origins = {},
      .note = fmt::format(R"(the columns "{}" and "{}")", sheet.headings[0], sheet.headings[1])};
  for (std::size_t row = 0; row < sheet.rows.size(); ++row) {
    reports.positions.emplace_back(sheet.rows[row][0], sheet.rows[row][1]);
    reports.origins.push_back(fmt::format("line {}", sheet.lines[row]));
  }
  return reports;
}

/// The median distance to the fourth nearest other place, which a few repeats leave alone.
double elbow_room(std::vector<Vec> places) {
  std::ranges::sort(places, comes_first);
  places.erase(std::ranges::unique(places).begin(), places.end());
  const std::size_t rank = std::min<std::size_t>(4, places.size() - 1);
  std::vector<double> squares(places.size());
  std::vector<double> fourths;
  for (std::size_t index = 0; index < places.size(); index += places.size() / 300 + 1) {
    std::ranges::transform(places, squares.begin(),
                           [&](const Vec& other) { return (other - places[index]).squaredNorm(); });
    std::ranges::nth_element(squares, squares.begin() + static_cast<std::ptrdiff_t>(rank));
    fourths.push_back(squares[rank]);
  }
  return std::sqrt(median_of(fourths));
}

/// Its columns are the sides of the cell that the positions were rounded to, on the plane.
Matrix<2> rounding_cell(const std::vector<Vec>& positions, const Frame& frame) {
  const double side = rounding_of(positions);
  // Measured over a short way, since the plane does not reach as far as a whole degree.
  const double way = frame.crs().in_degrees() ? 1e-6 : 1;
  const Vec origin = frame.to_user(Vec::Zero());
  Matrix<2> cell;
  for (const int axis : {0, 1})
    cell.col(axis) =
        side / way * (frame.to_plane(origin - way * Vec::Unit(axis)) - frame.to_plane(origin));
  return cell;
}

void check_count(std::size_t count, std::string_view what) {
  if (count < kLeastPoints)
    throw InputError("it has {} {}; a fit needs at least {}, and about 15 to be sure of a pattern",
                     count, what, kLeastPoints);
  if (count > kMostPoints)
    throw InputError("it has {} {}, and the limit is {}; fit one field at a time", count, what,
                     kMostPoints);
}

std::optional<Crs> crs_if_given(const std::string& name) {
  if (name.empty()) return std::nullopt;
  return reading("--crs", [&] { return Crs::named(name); });
}

Ring box_corners(const std::string& source) {
  const Json edges = Json::parse("[" + source + "]", nullptr, /*allow_exceptions=*/false);
  if (!edges.is_array() || edges.size() != 4 || !std::ranges::all_of(edges, &Json::is_number) ||
      edges[0] >= edges[2] || edges[1] >= edges[3])
    throw InputError(
        "it is neither a file nor a box; give a GeoJSON file, or xmin,ymin,xmax,ymax with each max "
        "above its min");
  const auto [left, bottom, right, top] = edges.get<std::array<double, 4>>();
  return {{left, bottom}, {right, bottom}, {right, top}, {left, top}};
}

}  // namespace

Reports reports_in(std::string_view text, const std::vector<std::string>& columns,
                   const std::string& crs) {
  const std::optional<Crs> given = crs_if_given(crs);
  if (!columns.empty() && (columns.size() != 2 || columns[0] == columns[1]))
    throw InputError(
        "--columns needs two different names; give x and then y, as in --columns east,north");
  return is_geojson(text) ? reports_in_geojson(text, given)
                          : reports_in_table(text, columns, given);
}

Reports read_reports(const std::filesystem::path& file, const std::vector<std::string>& columns,
                     const std::string& crs) {
  return reading(file.string(), [&] { return reports_in(read_text_file(file), columns, crs); });
}

Reports reports_at(std::span<const std::array<double, 2>> positions, const std::string& crs) {
  Reports reports{
      .crs = crs_if_given(crs).value_or(Crs()), .positions = {}, .origins = {}, .note = "an array"};
  for (const auto [x, y] : positions) {
    reports.origins.push_back(fmt::format("index {}", reports.origins.size()));
    if (!reports.positions.emplace_back(x, y).allFinite())
      throw InputError("points: {} is ({}, {}); mend it, or delete it", reports.origins.back(), x,
                       y);
  }
  return reports;
}

Detections locate(const Reports& reports, double position_error, std::optional<double> rounding) {
  const std::vector<Vec>& positions = reports.positions;
  check_count(positions.size(), "points");
  const auto middle = [&](int axis) {
    std::vector<double> values(positions.size());
    std::ranges::transform(positions, values.begin(),
                           [&](const Vec& position) { return position(axis); });
    return median_of(values);
  };
  Detections detections{.frame = Frame(reports.crs, {middle(0), middle(1)}),
                        .points = {},
                        .of_reports = std::vector<std::size_t>(positions.size())};
  std::vector<Vec> places;
  places.reserve(positions.size());
  for (std::size_t index = 0; index < positions.size(); ++index)
    places.push_back(reading(reports.origins[index],
                             [&] { return detections.frame.to_plane(positions[index]); }));

  const double room = elbow_room(places);
  if (room == 0) check_count(1, "different points");
  if (!reports.crs.on_earth() && room < 0.005)
    throw InputError(
        "its points are {:.2g} apart, which is too near for metres; if they are degrees, give "
        "--crs EPSG:4326",
        room);
  for (std::size_t index = 0; index < places.size(); ++index) {
    if (places[index].norm() > 1e4 * room)
      throw InputError("{} is {:.3g} m from the other points; mend it, or delete it",
                       reports.origins[index], places[index].norm());
  }

  const Matrix<2> cell =
      rounding ? *rounding * Matrix<2>::Identity() : rounding_cell(positions, detections.frame);
  dither(places, cell);
  detections.rounding = cell.colwise().norm().maxCoeff();
  // Rounding and dither each add a uniform error over the cell.
  detections.position_error = std::hypot(position_error, detections.rounding / std::sqrt(6.0));

  const double radius =
      std::clamp(3.5 * detections.position_error, std::min(0.1 * room, kWidestRepeat), 0.3 * room);
  std::vector<Vec>& points = detections.points;
  std::vector<int> counts;
  for (const std::size_t index : order_of(places)) {
    const std::size_t point =
        std::ranges::find_if(points,
                             [&](const Vec& other) {
                               return (other - places[index]).squaredNorm() <= radius * radius;
                             }) -
        points.begin();
    points.resize(std::max(points.size(), point + 1), places[index]);
    counts.resize(points.size());
    points[point] += (places[index] - points[point]) / ++counts[point];
    detections.of_reports[index] = point;
  }
  check_count(points.size(), "different points");
  return detections;
}

Region read_region(const std::string& source, const Frame& frame) {
  Geometries found;
  std::error_code ignored;
  if (const bool is_file = std::filesystem::exists(source, ignored);
      is_file || is_geojson(source)) {
    found = read_geojson(is_file ? read_text_file(source) : source);
    if (found.polygons.empty()) throw InputError("it holds no polygon; draw one around the ground");
  } else {
    found = {.crs = frame.crs(),
             .points = {},
             .lines = {},
             .polygons = {{.outline = box_corners(source)}}};
  }
  const bool in_degrees = std::ranges::all_of(found.polygons.front().outline, could_be_degrees);
  const Crs crs = found.crs.value_or(in_degrees ? Crs::wgs84() : frame.crs());
  const auto to_plane = [&](Ring& ring) {
    for (Vec& corner : ring) corner = frame.to_plane(corner, crs);
  };
  for (Polygon& polygon : found.polygons) {
    to_plane(polygon.outline);
    std::ranges::for_each(polygon.holes, to_plane);
  }
  return united(found.polygons);
}

}  // namespace sortie::fitting
