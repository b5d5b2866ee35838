#include "host/missions/area/setting/ground.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "host/base/cache.hpp"
#include "host/base/error.hpp"
#include "host/io/geo/notation.hpp"
#include "host/missions/area/setting/choices.hpp"
#include "host/missions/area/setting/shapes.hpp"
#include "host/missions/area/setting/triangles.hpp"
#include "host/missions/search/ground/terrain.hpp"

namespace sortie::area {
namespace {

Pair<float> in_floats(const Vec& vector) { return pair_of<float>(vector.cast<float>()); }

void check_prior_keys(const Settings& scenario) {
  std::vector<std::string> given{"objects.prior.sigma", "objects.prior.file",
                                 "objects.prior.particles"};
  std::erase_if(given, [&](const std::string& key) { return !scenario.has(key); });
  if (given.size() > 1)
    throw InputError("{} and {} are both given; give one prior", given[0], given[1]);
  for (const auto& [first, second] :
       {std::pair{"objects.prior.centre", "objects.prior.sigma"}, {"area.width", "area.height"}}) {
    if (scenario.has(first) != scenario.has(second))
      throw InputError("{} is missing; give it beside {}", scenario.has(first) ? second : first,
                       scenario.has(first) ? first : second);
  }
  if (scenario.has("area.file") && scenario.has("area.width"))
    throw InputError("area.file and area.width are both given; give one of them");
  if (given.empty() && !scenario.has("area.file") && !scenario.has("area.width"))
    throw InputError(
        "nothing says where the objects are; give area.width and area.height, area.file, or an "
        "objects.prior");
}

std::optional<Raster> raster_given(const Settings& scenario, const std::string& section) {
  const std::string key = section + ".file";
  if (!scenario.has(key)) return std::nullopt;
  const std::optional<Crs> crs = search::crs_of(scenario, "area.crs");
  return reading(label_of(scenario, key), [&] {
    // area.crs is for a raster that names no system, and is no claim about one that does.
    Raster raster = read_raster(scenario.file(key));
    if (crs && raster.placement && !raster.placement->crs.on_earth())
      raster = read_raster(scenario.file(key), crs);
    if (!raster.doubt.empty()) throw InputError("{}", raster.doubt);
    return raster;
  });
}

/// NODATA becomes `if_none`.
Field field_of(const Settings& scenario, const std::string& section, Raster raster,
               const Plane& plane, double if_none) {
  for (const std::string& key : {section + ".row0", section + ".cell_size"}) {
    if (!raster.placement && !scenario.has(key))
      throw InputError("{} is missing, and {} does not say where its cells lie; give {}", key,
                       scenario.word(section + ".file"),
                       key.ends_with("row0")
                           ? R"("north" if its first row is, as in an image, or else "south")"
                           : "their side");
  }
  if (raster.placement &&
      (scenario[section + ".row0"] == "south" ||
       std::abs(scenario.number_or(section + ".cell_size", raster.placement->cell_size) /
                    raster.placement->cell_size -
                1) > 0.01))
    throw InputError(
        "{0}.row0 or {0}.cell_size differs from what the raster says itself; leave them out",
        section);
  if (!raster.placement && plane.on_earth())
    throw InputError(
        "{}: it has no place on Earth, and the scenario has one; give a GeoTIFF, or a grid with "
        "its corner",
        label_of(scenario, section + ".file"));

  for (const auto [index, value] : std::views::enumerate(raster.values)) {
    if (value < 0 || std::isinf(value))
      throw InputError("{}: row {}, column {} is {}; give a number from 0, or NODATA",
                       label_of(scenario, section + ".file"), index / raster.width + 1,
                       index % raster.width + 1, value);
    if (std::isnan(value)) value = if_none;
  }
  if (scenario[section + ".row0"] != "south") {
    std::ranges::reverse(raster.values);
    for (const auto row : raster.values | std::views::chunk(raster.width))
      std::ranges::reverse(row);
  }
  const Cells cells =
      raster.placement
          ? reading(label_of(scenario, section + ".file"),
                    [&] { return plane.cells_of(*raster.placement, raster.width, raster.height); })
          : Cells{.sides = scenario.number(section + ".cell_size") * Matrix<2>::Identity(),
                  .width = raster.width,
                  .height = raster.height};
  return {.cells = cells, .values = std::move(raster.values), .placement = raster.placement};
}

/// The plane touches the Earth at the first input that places the objects or the area there.
Plane plane_for(const Settings& scenario, const std::optional<Raster>& raster,
                const std::optional<Particles>& particles) {
  const std::optional<Crs> users = search::crs_of(scenario, "area.crs");
  const auto at = [&](const std::optional<Crs>& declared, const Vec& position) {
    const Crs crs = declared && declared->on_earth() ? *declared : users.value_or(Crs());
    return crs.on_earth() ? Plane(crs, position, users.value_or(crs)) : Plane();
  };
  if (particles) return at(Crs::wgs84(), particles->first_place());
  if (raster && raster->placement && raster->placement->grid_crs.on_earth()) {
    const Placement& placement = *raster->placement;
    return {placement.grid_crs, placement.position_of(Vec(raster->width, raster->height) / 2),
            users.value_or(placement.crs)};
  }
  if (scenario.has("area.file")) {
    return reading(label_of(scenario, "area.file"), [&] {
      const Shapes shapes = polygons_in(scenario.file("area.file"));
      return at(shapes.crs, shapes.positions().at(0));
    });
  }
  const Json& centre = scenario["objects.prior.centre"];
  return reading("objects.prior.centre", [&] {
    if (centre.is_string()) return at(Crs::wgs84(), read_place(centre.get<std::string>()).degrees);
    if (!centre.is_null()) return at(std::nullopt, numbers_of(centre));
    if (users) throw InputError("it is missing, so area.crs places nothing; give it, or area.file");
    return Plane();
  });
}

void take_normal(Ground& ground, const Settings& scenario) {
  const double sigma = scenario.number("objects.prior.sigma");
  ground.sigma = sigma;
  ground.mean = reading("objects.prior.centre",
                        [&] { return ground.plane.point(scenario["objects.prior.centre"]); });
  ground.box = three_sds_about(ground.mean, Vec::Constant(sigma * sigma));
  ground.prior = {.kind = Prior::Kind::kNormal,
                  .first_side = in_floats({sigma, 0}),
                  .second_side = in_floats({0, sigma}),
                  .choices = {},
                  .triangles = {}};
}

void take_cells(Ground& ground, const Cells& cells) {
  ground.prior.kind = Prior::Kind::kCells;
  ground.prior.origin = ground.for_kernels(cells.corner);
  ground.prior.first_side = in_floats(cells.sides.col(0));
  ground.prior.second_side = in_floats(cells.sides.col(1));
}

void take_weights(Ground& ground, Field field, const std::string& label) {
  const double total = std::ranges::fold_left(field.values, 0.0, std::plus());
  if (total == 0 || std::isinf(total))
    throw InputError("{}: its weights add up to {}; check the file", label, total);
  std::vector<std::int32_t> cells;
  std::vector<double> weights;
  Vec middle = Vec::Zero();
  Window used{.low = Vec::Constant(HUGE_VAL), .high = Vec::Zero()};
  for (const auto [index, chance] : std::views::enumerate(field.values)) {
    chance /= total;
    if (chance == 0) continue;
    const auto [row, column] = std::div(static_cast<int>(index), field.cells.width);
    cells.push_back(row << 16 | column);
    weights.push_back(chance);
    middle += chance * Vec(column + 0.5, row + 0.5);
    used.take_in(Vec(column, row));
  }
  const Cells& grid = field.cells;
  const Eigen::Vector2i size = (used.high - used.low).cast<int>() + Eigen::Vector2i::Ones();
  ground.mean = grid.place_of(middle.x(), middle.y());
  ground.box = Cells{.corner = grid.place_of(used.low.x(), used.low.y()),
                     .sides = grid.sides,
                     .width = size.x(),
                     .height = size.y()}
                   .box();
  take_cells(ground, grid);
  ground.prior.choices = tabulate_choices(cells, std::move(weights), ground.tables);
  ground.chances = std::move(field);
}

void take_rectangle(Ground& ground) {
  ground.box = box_around(corners_of(ground.area));
  ground.mean = (ground.box.low + ground.box.high) / 2;
  take_cells(ground,
             {.corner = ground.box.low, .sides = (ground.box.high - ground.box.low).asDiagonal()});
}

void take_polygons(Ground& ground) {
  std::vector<Triangle> triangles = triangles_of(ground.area);
  const auto area_of = [](const Triangle& each) {
    return left(each[1] - each[0]).dot(each[2] - each[0]) / 2;
  };
  std::erase_if(triangles, [&](const Triangle& each) { return area_of(each) <= 0; });
  std::vector areas(std::from_range, triangles | std::views::transform(area_of));
  const double total = std::ranges::fold_left(areas, 0.0, std::plus());
  for (const Triangle& each : triangles)
    ground.mean += area_of(each) / total * (each[0] + each[1] + each[2]) / 3;
  ground.box = box_around(corners_of(ground.area));

  std::vector<Prior::Triangle<float>> table;
  for (const auto& [corner, second, third] : triangles) {
    const Vec place = corner - ground.mean;
    table.emplace_back(place.x(), place.y(), (second - corner).x(), (second - corner).y(),
                       (third - corner).x(), (third - corner).y());
  }
  ground.prior.kind = Prior::Kind::kTriangles;
  ground.prior.triangles = ground.tables.add(table);
  ground.prior.choices = tabulate_choices(
      std::vector(std::from_range, std::views::iota(0, static_cast<int>(table.size()))),
      std::move(areas), ground.tables);
}

void take_particles(Ground& ground, Particles particles) {
  particles.move_to(ground.plane);
  const Polyline firsts = particles.places_at(0);
  ground.mean = mean_of(firsts);
  ground.box = box_around(firsts);
  std::vector<Pair<float>> places;
  places.reserve(particles.places.size());
  for (const Vec& place : particles.places)
    places.push_back(std::isnan(place.x()) ? Pair{kNever, kNever} : ground.for_kernels(place));
  ground.trajectories = {
      .places = ground.tables.add(places),
      .times = ground.tables.add(std::vector<float>(std::from_range, particles.times)),
      .time_count = static_cast<int>(particles.times.size())};
  ground.prior.kind = Prior::Kind::kParticles;
  ground.prior.choices = tabulate_choices(
      std::vector(std::from_range, std::views::iota(0, static_cast<int>(particles.count()))),
      std::vector(particles.count(), 1.0), ground.tables);
  ground.particles = std::move(particles);
}

void take_terrain(Ground& ground, const Field& factors, const std::string& label) {
  if (const double most = std::ranges::max(factors.values); most > 1)
    throw InputError(
        "{}: it has the factor {}; give factors from 0 to 1, with the curve of the best ground",
        label, most);
  const Matrix<2> to_cells = factors.cells.to_cells();
  ground.terrain = {
      .factors = ground.tables.add(std::vector<float>(std::from_range, factors.values)),
      .width = factors.cells.width,
      .height = factors.cells.height,
      .corner = ground.for_kernels(factors.cells.corner),
      .to_column = in_floats(to_cells.row(0)),
      .to_row = in_floats(to_cells.row(1))};
  ground.factors = factors;
}

Ground read_ground(const Settings& scenario) {
  check_prior_keys(scenario);
  std::optional<Raster> weights = raster_given(scenario, "objects.prior");
  const std::string particles_label = label_of(scenario, "objects.prior.particles");
  std::optional<Particles> particles;
  if (scenario.has("objects.prior.particles"))
    particles = reading(particles_label,
                        [&] { return Particles::read(scenario.file("objects.prior.particles")); });

  Ground ground;
  ground.plane = plane_for(scenario, weights, particles);
  ground.area = region_given(scenario, "area.file", ground.plane);
  ground.keep_outs = region_given(scenario, "area.keep_out", ground.plane);
  if (scenario.has("area.width") && !ground.plane.on_earth())
    ground.area = region_of(
        {.low = {0, 0}, .high = {scenario.number("area.width"), scenario.number("area.height")}});

  if (particles) {
    reading(particles_label, [&] { take_particles(ground, std::move(*particles)); });
  } else if (weights) {
    take_weights(ground, field_of(scenario, "objects.prior", std::move(*weights), ground.plane, 0),
                 label_of(scenario, "objects.prior.file"));
  } else if (scenario.has("objects.prior.sigma")) {
    take_normal(ground, scenario);
  } else {
    scenario.has("area.file") ? take_polygons(ground) : take_rectangle(ground);
  }
  if (std::optional<Raster> factors = raster_given(scenario, "sensor.terrain"))
    take_terrain(ground, field_of(scenario, "sensor.terrain", std::move(*factors), ground.plane, 1),
                 label_of(scenario, "sensor.terrain.file"));
  return ground;
}

}  // namespace

double Field::at(const Vec& place, const Matrix<2>& to_cells, double outside) const {
  const Vec cell = to_cells * (place - cells.corner);
  if (cell.hasNaN() || cell.minCoeff() < 0 || cell.x() >= cells.width || cell.y() >= cells.height)
    return outside;
  return values[static_cast<std::size_t>(cell.y()) * cells.width +
                static_cast<std::size_t>(cell.x())];
}

std::shared_ptr<const Ground> Ground::of(const Settings& scenario) {
  const std::string fingerprint = fingerprint_of(scenario, [](std::string_view key) {
    return key.starts_with("area.") || key.starts_with("objects.prior.") ||
           key.starts_with("sensor.terrain.");
  });
  static Cache<std::string, Ground> known(4);
  return known.get(fingerprint, [&] {
    Ground ground = read_ground(scenario);
    ground.fingerprint = fingerprint;
    return ground;
  });
}

Window three_sds_about(const Vec& mean, const Vec& variances) {
  return {.low = mean - 3 * variances.cwiseSqrt(), .high = mean + 3 * variances.cwiseSqrt()};
}

}  // namespace sortie::area
