#include "host/io/places/places.hpp"

#include <algorithm>
#include <boost/algorithm/string.hpp>

#include "host/base/error.hpp"
#include "host/io/geo/layer.hpp"
#include "host/io/places/angle_column.hpp"
#include "host/io/places/attributes.hpp"

namespace sortie {
namespace {

ColumnNames longitude_names() {
  return {"longitude",   "lon",   "lng",        "long",    "londeg", "longitud",
          "longitudine", "länge", "längengrad", "долгота", "довгота"};
}
ColumnNames latitude_names() {
  return {"latitude", "lat", "latdeg", "latitud", "latitudine", "breite", "breitengrad", "широта"};
}

std::vector<ColumnLayout> layouts_for(const PlaceQuery& query) {
  if (query.columns.size() == 1) return {{{query.columns[0]}}};
  if (query.columns.size() == 2 && query.columns[0] != query.columns[1])
    return {{{query.columns[0]}, {query.columns[1]}}};
  if (!query.columns.empty())
    throw InputError(
        "--columns needs two different names; give x and then y, as in --columns east,north");
  std::vector<ColumnLayout> layouts{
      {longitude_names(), latitude_names()},
      {{"easting", "east", "eastings"}, {"northing", "north", "northings"}},
      {{"x", "point_x", "xcoord"}, {"y", "point_y", "ycoord"}},
      {{"MGRS", "usng", "mgrs ref", "mgrs reference", "mgrs grid"}},
      {{"WKT", "geometry", "geom", "the geom", "wkt geom"}},
      {{"position", "coordinates", "grid reference", "grid ref", "grid", "location"}}};
  if (query.crs && !query.crs->in_degrees()) layouts.erase(layouts.begin());
  return layouts;
}

void add_rows_details(const std::vector<std::string>& headings, const std::vector<CellRow>& rows,
                      std::string_view origin, Places& places) {
  places.ids = ids_of(headings, rows);
  for (const CellRow& row : rows) places.origins.push_back(fmt::format("{} {}", origin, row.line));
}

std::string rows_kept(std::size_t kept, std::size_t all) {
  return fmt::format("--where keeps {} of the {} rows.", kept, all);
}

/// Trailing zeros are often left off, so the finest last digit counts.
void note_last_digit(const Vec& digit, Places& places) {
  places.last_digit = places.positions.size() == 1 ? digit : Vec(places.last_digit.cwiseMin(digit));
}

/// Shapes as well-known text, MGRS references, or degrees with their hemispheres.
void read_one_column(const Sheet& sheet, Places& places) {
  for (const CellRow& row : sheet.rows) {
    sheet.read_cell(row, sheet.columns[0], [&](const std::string& cell) {
      if (!cell.contains('(')) {
        const WrittenPlace place = read_place(cell);
        places.positions.push_back(place.degrees);
        note_last_digit(place.last_digit, places);
        places.crs = agreed_crs(Crs::wgs84(), places.crs);
        return;
      }
      const std::vector<Vec> points = read_wkt(cell).points;
      if (points.size() != 1) throw InputError("it is not one point; give each its own row");
      places.positions.push_back(points.front());
    });
  }
}

void read_degrees(const Sheet& sheet, Places& places) {
  const AngleColumn longitudes(sheet, Axis::kLongitude);
  const AngleColumn latitudes(sheet, Axis::kLatitude);
  for (const CellRow& row : sheet.rows) {
    const WrittenAngle longitude = longitudes.read(row);
    const WrittenAngle latitude = latitudes.read(row);
    places.positions.emplace_back(longitude.degrees, latitude.degrees);
    note_last_digit({longitude.last_digit, latitude.last_digit}, places);
  }
}

void read_lengths(const Sheet& sheet, Places& places) {
  const std::array units{length_unit_of(sheet.headings[sheet.columns[0]]),
                         length_unit_of(sheet.headings[sheet.columns[1]])};
  const std::optional<double> either = units[0] ? units[0] : units[1];
  if (!places.crs && either) places.crs = Crs(*either);
  Vec scale = Vec::Ones();
  for (int axis = 0; axis < 2 && either && places.crs; ++axis)
    scale(axis) = places.crs->units_per(Crs(units.at(axis).value_or(*either)));
  for (const CellRow& row : sheet.rows)
    places.positions.emplace_back(scale.x() * sheet.number(row, sheet.columns[0]),
                                  scale.y() * sheet.number(row, sheet.columns[1]));
}

Places places_in_table(const Source& source, const PlaceQuery& query) {
  Sheet sheet =
      read_sheet(source, layouts_for(query), ", or name the columns that hold the positions");
  const std::size_t all_rows = sheet.rows.size();
  keep_rows_where(query.where, sheet.headings, sheet.rows);
  const auto is_headed = [&](std::size_t index, const ColumnNames& names) {
    const std::string& heading = sheet.headings[sheet.columns.at(index)];
    return has_name(heading, names) || has_name_loosely(heading, names);
  };
  Places places{.crs = query.crs, .is_from_columns = sheet.columns.size() == 2};
  if (places.is_from_columns && (is_headed(0, latitude_names()) || is_headed(1, longitude_names())))
    std::swap(sheet.columns[0], sheet.columns[1]);
  const bool is_headed_in_degrees =
      places.is_from_columns && is_headed(0, longitude_names()) && is_headed(1, latitude_names());
  if (const std::string prj(source.side(".prj")); !places.crs && !prj.empty()) {
    const Crs beside = reading("its .prj", [&] { return Crs::named(prj); });
    if (beside.in_degrees() || !is_headed_in_degrees) places.crs = beside;
  }
  if (!places.crs && is_headed_in_degrees) places.crs = Crs::wgs84();

  if (!places.is_from_columns) {
    read_one_column(sheet, places);
  } else if (places.crs && places.crs->in_degrees()) {
    read_degrees(sheet, places);
  } else {
    read_lengths(sheet, places);
  }
  places.note = places.is_from_columns
                    ? fmt::format(R"(the columns "{}" and "{}")", sheet.headings[sheet.columns[0]],
                                  sheet.headings[sheet.columns[1]])
                    : fmt::format(R"(the column "{}")", sheet.headings[sheet.columns[0]]);
  if (!query.where.empty()) places.remarks.push_back(rows_kept(sheet.rows.size(), all_rows));
  add_rows_details(sheet.headings, sheet.rows, "line", places);
  return places;
}

Places places_in_layer(const Source& source, const PlaceQuery& query) {
  const std::optional<Layer> layer = layer_with(Shape::kPoints, source);
  if (!layer) throw InputError("it holds no points; give a file that does");
  std::vector<CellRow> features;
  for (const Feature& feature : layer->features) {
    CellRow& row = features.emplace_back(CellRow{.line = feature.number, .cells = {}});
    for (const Json& value : feature.values) row.cells.push_back(tidied_cell(value));
  }
  keep_rows_where(query.where, layer->headings, features);

  Places places{.crs = agreed_crs(layer->crs, query.crs), .note = "its points"};
  std::vector<CellRow> rows;  // One for each point.
  std::vector<std::size_t> pointless;
  for (const CellRow& feature : features) {
    const std::vector<Vec>& points = layer->features[feature.line - 1].geometry.points;
    places.positions.insert(places.positions.end(), points.begin(), points.end());
    rows.insert(rows.end(), points.size(), feature);
    if (points.empty()) pointless.push_back(feature.line);
  }
  if (!query.where.empty())
    places.remarks.push_back(rows_kept(features.size(), layer->features.size()));
  if (!pointless.empty())
    places.remarks.push_back(fmt::format(
        "Feature {} has no point, and is left out{}.", pointless.front(),
        pointless.size() > 1 ? fmt::format(" with {} more such", pointless.size() - 1) : ""));
  add_rows_details(layer->headings, rows, "feature", places);
  return places;
}

}  // namespace

Places read_places(const Source& source, const PlaceQuery& query) {
  return is_delimited_text(source.contents()) || is_workbook(source)
             ? places_in_table(source, query)
             : places_in_layer(source, query);
}

}  // namespace sortie
