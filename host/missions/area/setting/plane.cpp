#include "host/missions/area/setting/plane.hpp"

#include <algorithm>
#include <cmath>

#include "host/base/error.hpp"
#include "host/config/json_text.hpp"
#include "host/config/units.hpp"
#include "host/io/geo/notation.hpp"
#include "host/missions/area/setting/points.hpp"

namespace sortie::area {
namespace {

constexpr double kFarthestKm = 500;  // The plane shortens distances there by 0.3%.
constexpr double kFarthestPlace = 1e9;

}  // namespace

Cells Cells::covering(const Window& box, double across) {
  const Vec size = box.high - box.low;
  const double side = size.maxCoeff() / std::ceil(across);
  const auto count = [&](double length) {
    return std::max(static_cast<int>(std::ceil(length / side - 1e-9)), 1);
  };
  return {.corner = box.low,
          .sides = side * Matrix<2>::Identity(),
          .width = count(size.x()),
          .height = count(size.y())};
}

Window Cells::box() const {
  return box_around({corner, place_of(width, 0), place_of(0, height), place_of(width, height)});
}

Matrix<2> Cells::to_cells() const {
  Matrix<2> rows;
  rows.row(0) = -left(sides.col(1)).transpose();
  rows.row(1) = left(sides.col(0)).transpose();
  return rows / cell_area();
}

Plane::Plane(const Crs& its_crs, const Vec& position, const Crs& users_crs)
    : frame_(Frame(its_crs, position, kFarthestKm).in(users_crs)) {}

Crs Plane::own_crs() const {
  if (!frame_) return Crs();
  const Vec degrees = origin();
  return Crs::named(fmt::format("+proj=ortho +lon_0={:.10f} +lat_0={:.10f} +datum=WGS84",
                                degrees.x(), degrees.y()));
}

Vec Plane::place_of(const Vec& position, const std::optional<Crs>& crs) const {
  return places_of({position}, crs).front();
}

Polyline Plane::places_of(const Polyline& positions, const std::optional<Crs>& crs) const {
  const bool is_on_earth = crs && crs->on_earth();
  if (!frame_ && is_on_earth) {
    throw InputError(
        "it has a place on Earth, and the area and the prior have none; give metres, or place "
        "those too");
  }
  Polyline places;
  if (!frame_) {
    for (const Vec& position : positions)
      places.emplace_back(position * (crs ? crs->metres_per_unit() : 1));
    return places;
  }
  const bool are_degrees =
      !crs && !frame_->crs().in_degrees() && std::ranges::all_of(positions, could_be_degrees);
  const Crs if_unnamed = are_degrees ? Crs::wgs84() : frame_->crs();
  const Frame frame = frame_->in(is_on_earth ? *crs : if_unnamed);
  for (const Vec& position : positions) {
    if (frame.crs().in_degrees() && !could_be_degrees(position))
      throw InputError(
          "[{}, {}] is no longitude and latitude; give those, or name its system in area.crs",
          position.x(), position.y());
    places.push_back(frame.to_plane(position));
  }
  return places;
}

Vec Plane::point(const Json& given) const {
  return given.is_string() ? place_of(read_place(given.get<std::string>()).degrees, Crs::wgs84())
                           : place_of(numbers_of(given));
}

Cells Plane::cells_of(const Placement& placement, int width, int height) const {
  const auto at = [&](double column, double row) {
    const Crs& crs = placement.grid_crs;
    return place_of(placement.position_of({column - 0.5, row - 0.5}),
                    crs.on_earth() || !frame_ ? crs : users_crs());
  };
  Cells cells{.width = width, .height = height};
  cells.sides.col(0) = (at(width, height / 2.0) - at(0, height / 2.0)) / width;
  cells.sides.col(1) = (at(width / 2.0, height) - at(width / 2.0, 0)) / height;
  cells.corner = at(width / 2.0, height / 2.0) - cells.sides * Vec(width, height) / 2;
  return cells;
}

bool is_one_point(const Json& given) {
  const auto is_quantity = [](const Json& part) {
    try {
      return in_unit(part, "m", "").is_number();
    } catch (const InputError&) {
      return false;  // Such as a place in words.
    }
  };
  return given.is_string() ||
         (given.is_array() && !given.empty() && !given[0].is_structured() && is_quantity(given[0]));
}

Vec numbers_of(const Json& point) {
  const Json metres = in_unit(point, "m", "a coordinate");
  const auto is_coordinate = [](const Json& part) {
    return part.is_number() && std::abs(part.get<double>()) <= kFarthestPlace;
  };
  if (!metres.is_array() || metres.size() != 2 || !std::ranges::all_of(metres, is_coordinate))
    throw InputError("{} is no point; give [east, north], each within ±1e9", quoted_briefly(point));
  return {metres[0].get<double>(), metres[1].get<double>()};
}

}  // namespace sortie::area
