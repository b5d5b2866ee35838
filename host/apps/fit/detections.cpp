#include "host/apps/fit/detections.hpp"

#include <algorithm>

#include "host/apps/fit/place_order.hpp"
#include "host/apps/fit/rounding.hpp"
#include "host/base/error.hpp"
#include "host/base/median.hpp"
#include "host/io/geo/notation.hpp"

namespace sortie::fitting {
namespace {

/// In metres. Mines may be laid this close, so reports that are further apart are merged only where
/// their error is known to be larger.
constexpr double kWidestRepeat = 0.75;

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
Matrix<2> rounding_cell(const Reports& reports, const Frame& frame) {
  const Vec sides = reports.last_digit.cwiseMax(rounding_of(reports.positions));
  // Measured over a short way, since the plane does not reach as far as a whole degree.
  const double way = frame.crs().in_degrees() ? 1e-6 : 1;
  const Vec origin = frame.to_user(Vec::Zero());
  Matrix<2> cell;
  for (const int axis : {0, 1})
    cell.col(axis) = sides(axis) / way *
                     (frame.to_plane(origin - way * Vec::Unit(axis)) - frame.to_plane(origin));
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

}  // namespace

Detections locate(const Reports& reports, double position_error, std::optional<double> rounding) {
  const std::vector<Vec>& positions = reports.positions;
  check_count(positions.size(), "points");
  const auto middle = [&](int axis) {
    std::vector<double> values(positions.size());
    std::ranges::transform(positions, values.begin(),
                           [&](const Vec& position) { return position(axis); });
    return median_of(values);
  };
  Detections detections{.frame = Frame(reports.system(), {middle(0), middle(1)}),
                        .points = {},
                        .of_reports = std::vector<std::size_t>(positions.size())};
  if (const Crs& crs = detections.frame.crs(); crs.on_earth()) {
    const Vec degrees = crs.to_wgs84({middle(0), middle(1)});
    if (!crs.is_meant_for(degrees))
      throw InputError(
          "its points would lie at {}, far from where {} is used; check --crs, and give the "
          "easting first, as in --columns Y,X",
          in_words(degrees), crs.name());
  }
  std::vector<Vec> places;
  places.reserve(positions.size());
  for (std::size_t index = 0; index < positions.size(); ++index)
    places.push_back(reading(reports.origins[index],
                             [&] { return detections.frame.to_plane(positions[index]); }));

  const double room = elbow_room(places);
  if (room == 0) check_count(1, "different points");
  if (!detections.frame.crs().in_degrees() && room < 0.005)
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
      rounding ? *rounding * Matrix<2>::Identity() : rounding_cell(reports, detections.frame);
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
  detections.names.resize(points.size());
  for (std::size_t index = 0; index < positions.size(); ++index) {
    std::string& name = detections.names[detections.of_reports[index]];
    if (name.empty())
      name = reports.ids[index].empty() ? reports.origins[index] : reports.ids[index];
  }
  return detections;
}

}  // namespace sortie::fitting
