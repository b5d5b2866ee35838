#include "host/apps/fit/reports.hpp"

#include <algorithm>

#include "host/base/error.hpp"
#include "host/config/json_text.hpp"
#include "host/io/geo/layer.hpp"

namespace sortie::fitting {
namespace {

std::optional<Crs> crs_if_given(const std::string& given) {
  if (given.empty()) return std::nullopt;
  return reading("--crs", [&] {
    return Crs::named(Source{given, {}}.extension() == ".prj" ? read_text_file(given) : given);
  });
}

Ring box_corners(const std::string& given, const Crs& crs) {
  const Json edges = Json::parse("[" + given + "]", nullptr, /*allow_exceptions=*/false);
  if (edges.is_array() && edges.size() == 4 && std::ranges::all_of(edges, &Json::is_number)) {
    const auto [left, bottom, right, top] = edges.get<std::array<double, 4>>();
    const bool spans_the_date_line = crs.in_degrees() && left - right > 180;
    if ((left < right || spans_the_date_line) && bottom < top)
      return {{left, bottom}, {right, bottom}, {right, top}, {left, top}};
  }
  throw InputError(
      "it is neither a file nor a box; give a file of polygons, or xmin,ymin,xmax,ymax with each "
      "max above its min");
}

}  // namespace

Crs Reports::system() const {
  if (crs) return *crs;
  // Columns that are not headed as degrees may as well be a local grid.
  return !is_from_columns && look_like_degrees(positions) ? Crs::wgs84() : Crs();
}

Reports reports_in(const Source& source, const std::vector<std::string>& columns,
                   const std::string& crs, const std::vector<std::string>& where) {
  return {read_places(source, {.columns = columns, .crs = crs_if_given(crs), .where = where})};
}

Reports read_reports(const std::filesystem::path& file, const std::vector<std::string>& columns,
                     const std::string& crs, const std::vector<std::string>& where) {
  return reading(file.string(),
                 [&] { return reports_in(Source::read(file), columns, crs, where); });
}

Reports reports_at(std::span<const std::array<double, 2>> positions, const std::string& crs) {
  Places places{.crs = crs_if_given(crs).value_or(Crs()), .note = "an array"};
  places.ids.resize(positions.size());
  for (const auto [x, y] : positions) {
    places.origins.push_back(fmt::format("index {}", places.origins.size()));
    if (!places.positions.emplace_back(x, y).allFinite())
      throw InputError("points: {} is ({}, {}); mend it, or delete it", places.origins.back(), x,
                       y);
  }
  return {places};
}

Region read_region(const std::string& given, const Frame& frame) {
  std::vector<Polygon> polygons;
  Crs crs = frame.crs();
  std::error_code ignored;
  const bool is_file = std::filesystem::exists(Source{given, {}}.file(), ignored);
  if (is_file || !is_delimited_text(given)) {
    const std::optional<Layer> layer =
        layer_with(Shape::kPolygons, is_file ? Source::read(given) : Source::holding(given));
    if (!layer) throw InputError("it holds no polygon; draw one around the ground");
    for (const Feature& feature : layer->features)
      polygons.insert(polygons.end(), feature.geometry.polygons.begin(),
                      feature.geometry.polygons.end());
    // With points on a grid that has no name, the region can only be on that grid too.
    if (layer->crs && layer->crs->on_earth()) {
      crs = *layer->crs;
    } else if (crs.on_earth() && std::ranges::all_of(polygons.front().outline, could_be_degrees)) {
      crs = Crs::wgs84();
    }
    if (!frame.crs().on_earth() && crs.in_degrees() && look_like_degrees(polygons.front().outline))
      throw InputError("it is in degrees, and the points have no place on Earth; give their --crs");
  } else {
    polygons = {{.outline = box_corners(given, crs)}};
  }
  const Frame own = frame.in(crs);
  const auto to_plane = [&](Ring& ring) {
    for (Vec& corner : ring) corner = own.to_plane(corner);
  };
  for (Polygon& polygon : polygons) {
    to_plane(polygon.outline);
    std::ranges::for_each(polygon.holes, to_plane);
  }
  return united(polygons);
}

}  // namespace sortie::fitting
