#include "host/apps/fit/gis_files.hpp"

#include <fmt/format.h>

#include <boost/algorithm/string.hpp>
#include <cmath>
#include <ranges>

#include "host/apps/fit/drawing.hpp"
#include "host/apps/fit/summary.hpp"
#include "host/base/rounding.hpp"
#include "host/io/geo/layer_files.hpp"
#include "host/io/geo/mgrs.hpp"
#include "host/io/geo/notation.hpp"
#include "host/io/raster/raster.hpp"
#include "host/results/csv.hpp"

namespace sortie::fitting {
namespace {

struct Ellipse {
  double major, minor, angle;

  explicit Ellipse(const Matrix<2>& covariance)
      : angle(std::atan2(2 * covariance(0, 1), covariance(0, 0) - covariance(1, 1)) / 2) {
    const double excess = std::hypot(2 * covariance(0, 1), covariance(0, 0) - covariance(1, 1));
    const double rim = chi_square_holding(layout::kEllipseShare);
    major = std::sqrt(rim * (covariance.trace() + excess) / 2);
    minor = std::sqrt(rim * (covariance.trace() - excess) / 2);
  }
};

/// To a millimetre.
Vec rounded(const Vec& position, const Crs& crs) {
  const double steps =
      crs.in_degrees() ? 1e8 : 1e3 * std::max(std::round(crs.metres_per_unit()), 1.0);
  return (position * steps).array().round() / steps;
}

double bearing_along(const Vec& way) {
  return std::round(10 * bearing_of(std::atan2(way.y(), way.x()))) / 10;
}

/// The same plane in WGS84, where it has a place on Earth. GeoJSON, GPX and KML are all in that.
Frame for_layers(const Frame& frame) {
  return frame.crs().on_earth() ? frame.in(Crs::wgs84()) : frame;
}

Json fields_of(std::size_t index, const layout::Place& place, const Detections& detections,
               const Standing& standing) {
  const Frame& frame = detections.frame;
  const Vec& mean = place.mine.mean;
  const bool in_degrees = frame.crs().in_degrees();
  const Vec position = rounded(frame.to_user(mean), frame.crs());
  const Ellipse ellipse(place.mine.covariance);
  // A tape and a compass from a known find are more exact than a handheld GPS.
  const auto nearest = std::ranges::min_element(
      detections.points, {}, [&](const Vec& find) { return (find - mean).squaredNorm(); });
  const Vec way = mean - *nearest;
  Json fields{{"rank", index + 1},
              {in_degrees ? "longitude" : "x", position.x()},
              {in_degrees ? "latitude" : "y", position.y()},
              {"probability", to_digits(place.probability, 3)},
              {"semi_major_m", to_digits(ellipse.major, 3)},
              {"semi_minor_m", to_digits(ellipse.minor, 3)},
              {"major_axis_deg", to_digits(ellipse.angle / math::kDegree, 3)},
              {"row", place.slot.row},
              {"column", place.slot.column},
              {"ground", standing.of(place)},
              {"notice", kNotice},
              {"piece", place.piece},
              {"name", fmt::format("NEXT{:03}", index + 1)},
              {"nearest_find", detections.names[nearest - detections.points.begin()]},
              {"distance_m", to_digits(way.norm(), 3)},
              {"bearing_deg", bearing_along(way)}};
  if (frame.crs().on_earth()) fields["mgrs"] = mgrs_of(frame.crs().to_wgs84(position));
  return fields;
}

Ring outline_of(const Gaussian& mine, const Frame& frame) {
  constexpr int kCorners = 24;
  const Ellipse ellipse(mine.covariance);
  Ring ring(kCorners);
  for (int corner = 0; corner < kCorners; ++corner) {
    const Vec round = unit(2 * math::kPi * corner / kCorners) / std::cos(math::kPi / kCorners);
    ring[corner] =
        frame.to_user(mine.mean + from_frame(unit(ellipse.angle), {ellipse.major * round.x(),
                                                                   ellipse.minor * round.y()}));
  }
  return ring;
}

/// A globe shows it as HTML, so a find's id is stripped of what that would act on.
std::string description_of(const Json& fields) {
  std::string find = fields["nearest_find"];
  std::ranges::replace_if(find, boost::is_any_of("<>&"), ' ');
  return fmt::format(
      "Probability {:.2f}, within {:.2g} m. {:.1f} m at {:03.0f} deg true from {}. Ground: {}. {}",
      fields["probability"].get<double>(), fields["semi_major_m"].get<double>(),
      fields["distance_m"].get<double>(), fields["bearing_deg"].get<double>(), find,
      fields["ground"].get<std::string>(), kNotice);
}

std::string csv_of(const Layer& layer) {
  Csv csv;
  for (const std::string& heading : layer.headings) csv.cells(heading);
  csv.end_row();
  for (const Feature& feature : layer.features) {
    for (const Json& value : feature.values)
      value.is_number() ? csv.cells(value.get<double>())
                        : csv.cells(value.get_ref<const std::string&>());
    csv.end_row();
  }
  return csv.take();
}

Raster density_in(const layout::MineMap& map, const Frame& frame, double cell) {
  constexpr double kMostCells = 1e6;
  const layout::Raster own = raster_of(map, projection_of(frame), cell, kMostCells);
  Raster raster{.width = own.width,
                .height = own.height,
                .placement = {{.crs = frame.crs(),
                               .grid_crs = frame.crs(),
                               .first_centre = own.centre(0),
                               .step = Vec::Constant(own.cell)}}};
  for (auto row = own.counts.end(); row != own.counts.begin(); row -= own.width)
    raster.values.insert(raster.values.end(), row - own.width, row);
  return raster;
}

}  // namespace

const char* Standing::of(const layout::Place& place) const {
  if (searched.contains(place.mine.mean)) return "searched";
  return confirmed_beyond ? "unsearched" : "unconfirmed";
}

NamedFiles next_files(const std::vector<layout::Place>& places, const Detections& detections,
                      const Standing& standing) {
  const Frame frame = for_layers(detections.frame);
  Layer ellipses{.name = "next", .crs = frame.crs()};
  Layer points{.name = "next", .crs = frame.crs(), .headings = {"name", "desc"}};
  const Json example = fields_of(
      0, {.piece = 0, .slot = {}, .mine = {Vec::Zero(), Matrix<2>::Identity()}, .probability = 0},
      detections, standing);
  for (const auto& field : example.items()) ellipses.headings.push_back(field.key());
  for (std::size_t index = 0; index < places.size(); ++index) {
    const Gaussian& mine = places[index].mine;
    const Json fields = fields_of(index, places[index], detections, standing);
    ellipses.features.push_back({.geometry = {.polygons = {{outline_of(mine, frame)}}},
                                 .values = fields.get_ref<const Json::object_t&>() |
                                           std::views::values | std::ranges::to<std::vector>()});
    points.features.push_back(
        {.geometry = {.points = {rounded(frame.to_user(mine.mean), frame.crs())}},
         .values = {fields["name"], description_of(fields)}});
  }
  NamedFiles files{{"next.csv", csv_of(ellipses)}, {"next.geojson", as_geojson(ellipses, kNotice)}};
  if (frame.crs().on_earth())
    files.insert({{"next.gpx", as_gpx(points)}, {"next.kml", as_kml(points)}});
  return files;
}

NamedFiles row_files(const layout::Explanation& explanation, const Detections& detections) {
  const Frame frame = for_layers(detections.frame);
  Layer rows{
      .name = "rows", .crs = frame.crs(), .headings = {"piece", "row", "finds", "bearing_deg"}};
  for (std::size_t piece = 0; piece < explanation.pieces.size(); ++piece) {
    for (const std::span<const layout::Member> row :
         layout::rows_of(explanation.pieces[piece].members)) {
      if (row.size() < 2) continue;
      Polyline line;
      std::vector<std::string> names;
      for (const layout::Member& member : row) {
        line.push_back(frame.to_user(detections.points[member.find]));
        names.push_back(detections.names[member.find]);
      }
      const Vec way = detections.points[row.back().find] - detections.points[row.front().find];
      rows.features.push_back(
          {.geometry = {.lines = {line}},
           .values = {piece, row.front().slot.row, boost::join(names, ", "), bearing_along(way)}});
    }
  }
  return {{"rows.geojson", as_geojson(rows, kNotice)}};
}

NamedFiles density_files(const layout::MineMap& map, const Frame& frame, double cell) {
  const std::map<std::string, std::string> notes{{"NOTICE", kNotice},
                                                 {"UNIT", "Expected undetected mines in a cell"}};
  Raster raster = density_in(map, frame, cell);
  NamedFiles files = raster_files(raster, "density.asc", notes);
  // Cells of degrees are not square on the ground, and a map of the world breaks at the date line.
  if (frame.crs().on_earth()) {
    const Vec middle = frame.crs().to_wgs84(frame.to_user(Vec::Zero()));
    if (frame.crs().in_degrees() || std::abs(middle.x()) > 179.5)
      raster = density_in(map, frame.in(utm_at(middle)), cell);
  }
  files.merge(raster_files(raster, "density.tif", notes));
  return files;
}

}  // namespace sortie::fitting
