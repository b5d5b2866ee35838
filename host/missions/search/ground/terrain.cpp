#include "host/missions/search/ground/terrain.hpp"

#include <algorithm>
#include <cmath>

#include "host/base/cache.hpp"
#include "host/base/error.hpp"
#include "host/io/geo/notation.hpp"
#include "host/missions/risk/belief.hpp"
#include "kernels/core/tile_draws.hpp"

namespace sortie::search {
namespace {

std::shared_ptr<const Raster> raster_of(const Settings& scenario, const std::string& key) {
  static Cache<std::string, Raster> known(4);
  if (!scenario.has(key)) return nullptr;
  const Source file = scenario.file(key);
  const std::optional<Crs> crs = crs_of(scenario, "world.crs");
  return reading(fmt::format("{}: {}", key, scenario.word(key)), [&] {
    return known.get(file.fingerprint() + scenario["world.crs"].dump(),
                     [&] { return read_raster(file, crs); });
  });
}

bool starts_in_the_north(const Settings& scenario, const std::string& section,
                         const Raster& raster) {
  const std::string key = section + ".row0";
  if (!scenario.has(key) && !raster.placement)
    throw InputError(
        R"({} is missing; say whether the first row of {} is "north", as in an image, or "south")",
        key, scenario.word(section + ".file"));
  if (scenario[key] == "south" && raster.placement)
    throw InputError("{} is south, but the raster says itself where its rows lie; leave it out",
                     key);
  return scenario[key] != "south";
}

/// What turns a raster's values into chances.
double scale_of(const Settings& scenario, const std::string& section, const Raster& raster) {
  const std::string key = section + ".expected_objects";
  const auto refusal = [&](std::size_t index, std::string_view remedy) {
    return InputError("{}.file: {}: row {}, column {} is {}; {}", section,
                      scenario.word(section + ".file"), index / raster.width + 1,
                      index % raster.width + 1, raster.values[index], remedy);
  };
  double sum = 0;
  double most = 0;
  for (std::size_t index = 0; index < raster.values.size(); ++index) {
    const double value = raster.values[index];
    if (std::isnan(value)) continue;
    if (value < 0 || std::isinf(value))
      throw refusal(index, "give a number from 0, and NODATA or NaN outside the area");
    if (value > 1 && !scenario.has(key))
      throw refusal(index,
                    fmt::format("a probability is at most 1. If they are weights, give {}", key));
    sum += value;
    most = std::max(most, value);
  }
  if (!scenario.has(key)) return 1;
  if (sum == 0 || std::isinf(sum))
    throw InputError("{}.file: the weights of {} add up to {}; check the file", section,
                     scenario.word(section + ".file"), sum);
  if (scenario.number(key) * most > sum * (1 + 1e-12))
    throw InputError(
        "{} is {}, which gives the likeliest cell a probability above 1; give at most {:.6g}, or "
        "use smaller cells",
        key, scenario.number(key), sum / most);
  return scenario.number(key) / sum;
}

/// Takes the size and the placement of a raster. They must agree with the `other` one's.
void adopt(Terrain& terrain, const Raster& raster, const Raster* other) {
  if (other != nullptr && (other->width != raster.width || other->height != raster.height))
    throw InputError(
        "world.truth.file has {} × {} cells, and world.prior.file has {} × {}; put both on one "
        "grid",
        raster.width, raster.height, other->width, other->height);
  terrain.extent = {.width = raster.width, .height = raster.height};
  if (!raster.placement) return;
  if (other == nullptr || !other->placement) {
    terrain.placement = *raster.placement;
    terrain.cell_size = raster.placement->cell_size;
    return;
  }
  constexpr double kRounding = 0.01;  // Of a cell. Files round their corners and cell sizes.
  for (const Vec& cell : {Vec(0, 0), Vec(raster.width, raster.height)}) {
    const Vec position = raster.placement->position_of(cell);
    const Crs& crs = raster.placement->grid_crs;
    if ((terrain.placement.to_cells(position, crs.on_earth() ? std::optional(crs) : std::nullopt) -
         cell)
            .norm() > kRounding)
      throw InputError(
          "world.truth.file and world.prior.file differ in their origin or cellsize; put both on "
          "one grid");
  }
}

Chances chances_of(const Settings& scenario, const std::string& section,
                   const std::shared_ptr<const Raster>& raster, int cells) {
  if (raster)
    return {raster, starts_in_the_north(scenario, section, *raster),
            scale_of(scenario, section, *raster)};
  if (scenario.has(section + ".row0"))
    throw InputError("{0}.row0 is given without {0}.file; give both, or neither", section);
  const std::string key = section + ".expected_objects";
  if (scenario.number_or(key, 0) > cells)
    throw InputError("{} is {}; give at most the number of cells, {}", key, scenario.number(key),
                     cells);
  return Chances(scenario.has(key) ? scenario.number(key) / cells : scenario.number(section));
}

SearchArea domain_of(const Terrain& terrain) {
  if (terrain.is_uniform()) return SearchArea::filling(terrain.extent.box());
  std::vector<SearchArea::Run> runs;
  for (int y = 0; y < terrain.extent.height; ++y) {
    for (int x = 0; x < terrain.extent.width; ++x) {
      if (!terrain.contains(x, y)) continue;
      if (runs.empty() || runs.back().y != y || runs.back().right != x) runs.push_back({y, x, x});
      ++runs.back().right;
    }
  }
  if (runs.empty()) throw InputError("every cell of the raster is NODATA; check the file");
  return SearchArea(std::move(runs));
}

Terrain read_terrain(const Settings& scenario) {
  Terrain terrain;
  terrain.extent = {.width = scenario.whole("world.width"),
                    .height = scenario.whole("world.height")};
  terrain.cell_size = scenario.number("world.cell_size");
  terrain.placement.step = Vec::Constant(terrain.cell_size);
  terrain.undetectable = scenario.number("world.undetectable_fraction");
  const auto believed = raster_of(scenario, "world.prior.file");
  const auto general = raster_of(scenario, "world.truth.file");
  if (believed) adopt(terrain, *believed, nullptr);
  if (general) adopt(terrain, *general, believed.get());
  const Raster* either = (believed ? believed : general).get();
  const int cells = either == nullptr
                        ? terrain.extent.cells()
                        : static_cast<int>(std::ranges::count_if(
                              either->values, [](double value) { return !std::isnan(value); }));
  terrain.prior = chances_of(scenario, "world.prior", believed, cells);
  const bool differs =
      general || scenario.has("world.truth") || scenario.has("world.truth.expected_objects");
  terrain.truth = differs ? chances_of(scenario, "world.truth", general, cells) : terrain.prior;

  terrain.domain = domain_of(terrain);
  terrain.for_each_prior([&](int x, int y, int count) {
    const double belief = terrain.belief_at(x, y);
    double& least_sure = terrain.least_sure_belief;
    if (std::min(belief, 1 - belief) > std::min(least_sure, 1 - least_sure)) least_sure = belief;
    terrain.highest_belief = std::max(terrain.highest_belief, belief);
    terrain.expected_objects += count * std::min(terrain.truth.at(x, y), 1.0);
  });
  return terrain;
}

struct GroundTables {
  GroundParams params;
  Tables tables{};
};

GroundTables tabulate_ground(const Terrain& terrain) {
  const bool is_uniform = terrain.is_uniform();
  const Box tiles = is_uniform ? Box{.right = 1, .top = 1} : tiles_under(terrain.extent.box());
  const auto cells = static_cast<std::size_t>(tiles.area()) * kTileCells;
  GroundTables ground{.params = {.stride = is_uniform ? 0 : kTileCells,
                                 .undetectable_below = threshold_for(terrain.undetectable)}};
  ground.tables.reserve(3 * cells * sizeof(std::int32_t));
  const auto add = [&]<class T>(T outside, const auto& inside) {
    std::vector<T> values(cells, is_uniform ? inside(0, 0) : outside);
    for (const auto [y, left, right] :
         terrain.domain.runs_in_rows(0, is_uniform ? 0 : terrain.extent.height)) {
      for (int x = left; x < right; ++x) {
        const TileIndex tile = TileIndex::of(x, y);
        values[(tile.band * tiles.width() + tile.column) * kTileCells + lane_of(x, y)] =
            inside(x, y);
      }
    }
    return ground.tables.add(values);
  };
  ground.params.prior = add(GroundParams::kOutside,
                            [&](int x, int y) { return to_log_odds(terrain.belief_at(x, y)); });
  ground.params.object_below = add(kLowestDraw, [&](int x, int y) {
    return threshold_for(std::min(terrain.truth.at(x, y), 1.0));
  });
  ground.params.hidden = add(0.0F, [&](int x, int y) {
    return static_cast<float>(std::min(terrain.prior.at(x, y) * terrain.undetectable /
                                           std::max(1 - terrain.belief_at(x, y), 1e-300),
                                       1.0));
  });
  return ground;
}

}  // namespace

std::optional<Crs> crs_of(const Settings& scenario, const std::string& key) {
  if (!scenario.has(key)) return std::nullopt;
  return reading(key, [&] { return Crs::named(scenario.word(key)); });
}

std::optional<double> size_from_rasters(const Settings& scenario, std::string_view key) {
  for (const char* file : {"world.prior.file", "world.truth.file"}) {
    const auto raster = raster_of(scenario, file);
    if (!raster) continue;
    if (key != "world.cell_size") return key == "world.width" ? raster->width : raster->height;
    if (raster->placement) return raster->placement->cell_size;
  }
  return std::nullopt;
}

std::shared_ptr<const Terrain> Terrain::of(const Settings& scenario) {
  Json inputs = Json::array();
  for (const char* name :
       {"world.width", "world.height", "world.cell_size", "world.crs",
        "world.undetectable_fraction", "world.prior", "world.prior.expected_objects",
        "world.prior.row0", "world.truth", "world.truth.expected_objects", "world.truth.row0"})
    inputs.push_back(scenario[name]);
  for (const char* name : {"world.prior.file", "world.truth.file"})
    inputs.push_back(scenario.has(name) ? scenario.file(name).fingerprint() : "");
  const std::string key = inputs.dump();
  static Cache<std::string, Terrain> known(4);
  return known.get(key, [&] {
    Terrain terrain = read_terrain(scenario);
    terrain.key = key;
    return terrain;
  });
}

bool Terrain::contains(int x, int y) const { return !std::isnan(prior.at(x, y) + truth.at(x, y)); }

double Terrain::belief_at(int x, int y) const {
  return contains(x, y) ? std::min(prior.at(x, y), 1.0) * (1 - undetectable) : 0;
}

Point Terrain::to_cells(const Vec& position, const std::optional<Crs>& crs) const {
  const Vec last(extent.width - 1, extent.height - 1);
  const auto is_in_the_world = [&](const Vec& cells) {
    // People give a corner of their area, which lies up to a cell past the outermost centres.
    const double slack = cell_size == 1 ? 0.5 : 1;
    return cells.minCoeff() >= -slack && (cells - last).maxCoeff() <= slack;
  };
  Vec cells = placement.to_cells(position, crs);
  if (!is_in_the_world(cells) && !crs && placement.crs.on_earth() && could_be_degrees(position))
    cells = placement.to_cells(position, Crs::wgs84());
  if (!is_in_the_world(cells)) {
    const auto corner = [&](const Vec& cell) {
      Vec own = placement.position_of(cell);
      if (placement.crs != placement.grid_crs)
        own = placement.crs.from_wgs84(placement.grid_crs.to_wgs84(own));
      return fmt::format("[{:.10g}, {:.10g}]", own.x(), own.y());
    };
    throw InputError("is [{}, {}]; give a place in the world, in {} from {} to {}", position.x(),
                     position.y(), placement.crs == Crs() ? "metres" : placement.crs.name(),
                     corner(Vec::Zero()), corner(last));
  }
  constexpr double kToTheEdge = 0.5 - 0x1p-30;
  return {.x = std::clamp(cells.x(), -kToTheEdge, last.x() + kToTheEdge),
          .y = std::clamp(cells.y(), -kToTheEdge, last.y() + kToTheEdge)};
}

Vec Terrain::first_centre() const {
  const bool is_in_metres =
      placement.crs == placement.grid_crs && placement.step == Vec::Constant(cell_size);
  return is_in_metres ? placement.first_centre : Vec::Zero();
}

CellId Terrain::start_cell(const Settings& scenario) const {
  const Json& start = scenario["vehicle.start"];
  if (start.is_null()) return kNoCell;
  const std::optional<Crs> crs =
      start.is_string() ? Crs::wgs84() : crs_of(scenario, "vehicle.start_crs");
  const Vec position = reading("vehicle.start", [&] {
    return start.is_string() ? read_place(start.get<std::string>()).degrees
                             : Vec(start[0], start[1]);
  });
  try {
    return Place::at(to_cells(position, crs)).cell();
  } catch (const InputError& error) {
    throw InputError("vehicle.start {}", error.what());
  }
}

GroundParams Terrain::tabulate(SharedTables& tables) const {
  static Cache<std::string, GroundTables> known(1);
  const auto ground = known.get(key, [&] { return tabulate_ground(*this); });
  tables = {.tables = {ground, &ground->tables}, .id = std::hash<std::string>()(key)};
  return ground->params;
}

}  // namespace sortie::search
