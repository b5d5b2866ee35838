// A search needs cells that are equal squares on the ground.

#include <algorithm>
#include <cmath>
#include <numeric>

#include "host/base/error.hpp"
#include "host/base/rounding.hpp"
#include "host/io/geo/frame.hpp"
#include "host/io/raster/formats.hpp"

namespace sortie {
namespace {

/// Cells count as equal squares where their sides are within this share of one size. Web Mercator's
/// are out by up to 0.3%, since it takes the Earth for a sphere.
constexpr double kSquareWithin = 0.01;
/// A grid's own metres count as true within this share. Those of UTM do, across a whole zone.
constexpr double kTrueWithin = 0.001;
constexpr double kFinestMetres = 0.01;

Vec position_at(const GeoTransform& transform, const Vec& pixel) {
  return {transform[0] + transform[1] * pixel.x() + transform[2] * pixel.y(),
          transform[3] + transform[4] * pixel.x() + transform[5] * pixel.y()};
}

/// Its columns are the two sides of the cell at a pixel, in ground metres.
Matrix<2> sides_at(const GeoTransform& transform, const Crs& crs, const Vec& pixel) {
  const Matrix<2> steps{{transform[1], transform[2]}, {transform[4], transform[5]}};
  const Matrix<2> slope = Frame(crs, position_at(transform, pixel)).units_per_metre();
  const Matrix<2> adjugate{{slope(1, 1), -slope(0, 1)}, {-slope(1, 0), slope(0, 0)}};
  return adjugate * steps / signed_area(slope);
}

bool is_square(const Matrix<2>& sides, double size) {
  const Matrix<2> products = sides.transpose() * sides / (size * size);
  return (products - Matrix<2>::Identity()).cwiseAbs().maxCoeff() < 2 * kSquareWithin;
}

Placement placement_of(const Raster& raster, const GeoTransform& transform, const Crs& crs,
                       double size) {
  return {.crs = crs,
          .grid_crs = crs,
          .first_centre = position_at(transform, {0.5, raster.height - 0.5}),
          .step = {transform[1], -transform[5]},
          .cell_size = size};
}

double sum_of(const Raster& raster) {
  return std::transform_reduce(raster.values.begin(), raster.values.end(), 0.0, std::plus(),
                               [](double value) { return std::isnan(value) ? 0 : value; });
}

/// Each new cell takes the value at its centre, so the domain keeps its area. No new cell is
/// larger than an old one unless the limit on a raster's side demands it, so no detail is lost.
void resample(Raster& raster, const GeoTransform& transform, const Crs& crs,
              const Matrix<2>& sides) {
  const Vec counts(raster.width, raster.height);
  constexpr double kRoomToCurve = 1.05;
  const double size =
      std::max(sides.colwise().norm().minCoeff(),
               kRoomToCurve * (sides.cwiseAbs() * counts).maxCoeff() / Raster::kLongestSide);
  Crs grid_crs = crs;
  if (crs.on_earth()) {
    const Vec middle = crs.to_wgs84(position_at(transform, counts / 2));
    grid_crs = Crs::named(
        fmt::format("+proj=laea +lon_0={} +lat_0={} +datum=WGS84", middle.x(), middle.y()));
  }
  const std::string step = fmt::to_string(size / grid_crs.metres_per_unit());
  gdal::Words arguments({"-of", "MEM", "-r", "near", "-tr", step, step, "-t_srs", grid_crs.wkt()});

  const gdal::Session session;
  const gdal::Handle own = as_dataset(raster, transform, crs, GDT_Float64, NAN);
  GDALDatasetH input = own.get();
  GDALWarpAppOptions* options = GDAL(GDALWarpAppOptionsNew)(arguments.get(), nullptr);
  const gdal::Handle warped(GDAL(GDALWarp)("", nullptr, 1, &input, options, nullptr),
                            GDAL(GDALClose));
  GDAL(GDALWarpAppOptionsFree)(options);
  if (!warped)
    throw InputError("it cannot be put on square cells ({}); reproject it, as to UTM",
                     session.error());

  const double sum = sum_of(raster);
  const bool are_chances =
      std::ranges::none_of(raster.values, [](double value) { return value > 1; });
  raster = read_band(warped.get());
  const double scale = sum_of(raster) > 0 ? sum / sum_of(raster) : 1;
  for (double& value : raster.values) value = std::min(value * scale, are_chances ? 1 : HUGE_VAL);
  GeoTransform own_transform{};
  GDAL(GDALGetGeoTransform)(warped.get(), own_transform.data());
  raster.placement = placement_of(raster, own_transform, grid_crs, size);
  raster.placement->crs = crs;
}

}  // namespace

void place_on_ground(Raster& raster, const GeoTransform& transform, const Crs& crs) {
  const Vec counts(raster.width, raster.height);
  const Matrix<2> sides = sides_at(transform, crs, counts / 2);
  double size = std::sqrt(std::abs(signed_area(sides)));
  if (!std::isfinite(size) || size < kFinestMetres)
    throw InputError(
        "its cells are {:.3g} m wide, which is no size for a search; if they are degrees, put its "
        ".prj beside it, or set world.crs to EPSG:4326",
        size);

  bool fits = transform[1] > 0 && transform[5] < 0 && transform[2] == 0 && transform[4] == 0;
  for (const Vec& corner : {Vec(0.5, 0.5), Vec(counts.x() - 0.5, 0.5), Vec(0.5, counts.y() - 0.5),
                            Vec(counts.array() - 0.5)})
    fits = fits && is_square(sides_at(transform, crs, corner), size);
  if (!fits) {
    resample(raster, transform, crs, sides);
    return;
  }
  const double nominal = std::midpoint(transform[1], -transform[5]) * crs.metres_per_unit();
  if (std::abs(size / nominal - 1) < kTrueWithin) size = nominal;
  // A size that was 10 m before it was saved in feet is 10 m again.
  const bool is_own_size = size == transform[1];
  raster.placement = placement_of(raster, transform, crs, is_own_size ? size : to_digits(size, 5));
}

}  // namespace sortie
