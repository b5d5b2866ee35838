#include "host/search/terrain.hpp"

#include <algorithm>
#include <cmath>

#include "host/error.hpp"
#include "host/memo.hpp"
#include "host/risk/belief.hpp"
#include "host/search/keys.hpp"

namespace sortie::search {
namespace {

std::shared_ptr<const Raster> raster_of(const Settings& scenario, const std::string& key) {
  static Memo<std::string, Raster> known(4);
  if (!scenario.has(key)) return nullptr;
  const InputFile& file = scenario.file(key);
  return reading(fmt::format("{}: {}", key, scenario.word(key)), [&] {
    return known.get(file.checksum, [&] { return read_raster(file.contents); });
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
    throw InputError("{} is south, but an ESRI grid starts in the north; leave it out", key);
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
void adopt(Terrain& terrain, const Settings& scenario, const Raster& raster, const Raster* other) {
  const auto agree = [&](const char* key, double own) {
    const double given = scenario.number(key);
    const auto fallback = std::ranges::find(keys(), key, &Key::name)->fallback.get<double>();
    if (given != fallback && std::abs(given - own) > 1e-6 * own)
      throw InputError("{} is {}, but the raster's is {}; leave it out", key, given, own);
  };
  agree("world.width", raster.width);
  agree("world.height", raster.height);
  if (other != nullptr && (other->width != raster.width || other->height != raster.height))
    throw InputError(
        "world.truth.file has {} × {} cells, and world.prior.file has {} × {}; put both on one "
        "grid",
        raster.width, raster.height, other->width, other->height);
  terrain.extent = {.width = raster.width, .height = raster.height};
  if (!raster.placement) return;
  const auto [size, centre] = *raster.placement;
  agree("world.cell_size", size);
  const double apart =
      std::hypot(centre[0] - terrain.first_centre.x, centre[1] - terrain.first_centre.y) +
      raster.width * std::abs(size - terrain.cell_size);
  if (other != nullptr && other->placement && apart > size / 100)
    throw InputError(
        "world.truth.file and world.prior.file differ in their origin or cellsize; put both on one "
        "grid");
  terrain.cell_size = size;
  terrain.first_centre = {.x = centre[0], .y = centre[1]};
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

}  // namespace

Terrain::Terrain(const Settings& scenario)
    : extent{.width = scenario.whole("world.width"), .height = scenario.whole("world.height")},
      cell_size(scenario.number("world.cell_size")),
      undetectable(scenario.number("world.undetectable_fraction")) {
  const auto believed = raster_of(scenario, "world.prior.file");
  const auto real = raster_of(scenario, "world.truth.file");
  if (believed) adopt(*this, scenario, *believed, nullptr);
  if (real) adopt(*this, scenario, *real, believed.get());
  const Raster* either = (believed ? believed : real).get();
  const int cells = either == nullptr
                        ? extent.cells()
                        : static_cast<int>(std::ranges::count_if(
                              either->values, [](double value) { return !std::isnan(value); }));
  prior = chances_of(scenario, "world.prior", believed, cells);
  const bool differs =
      real || scenario.has("world.truth") || scenario.has("world.truth.expected_objects");
  truth = differs ? chances_of(scenario, "world.truth", real, cells) : prior;
}

bool Terrain::contains(int x, int y) const { return !std::isnan(prior.at(x, y) + truth.at(x, y)); }

double Terrain::belief_at(int x, int y) const {
  return contains(x, y) ? std::min(prior.at(x, y), 1.0) * (1 - undetectable) : 0;
}

Point Terrain::to_cells(Point metres) const {
  const Point cells{.x = (metres.x - first_centre.x) / cell_size,
                    .y = (metres.y - first_centre.y) / cell_size};
  // People give a corner of their area, which lies up to a cell past the outermost centres.
  const double slack = cell_size == 1 ? 0.5 : 1;
  if (std::min(cells.x, cells.y) < -slack || cells.x > extent.width - 1 + slack ||
      cells.y > extent.height - 1 + slack) {
    throw InputError(
        "is [{}, {}]; give a place in the world, in metres from [{:.10g}, {:.10g}] to [{:.10g}, "
        "{:.10g}]",
        metres.x, metres.y, first_centre.x, first_centre.y,
        first_centre.x + (extent.width - 1) * cell_size,
        first_centre.y + (extent.height - 1) * cell_size);
  }
  constexpr double kToTheEdge = 0.5 - 0x1p-30;
  return {.x = std::clamp(cells.x, -kToTheEdge, extent.width - 1 + kToTheEdge),
          .y = std::clamp(cells.y, -kToTheEdge, extent.height - 1 + kToTheEdge)};
}

GroundParams Terrain::tabulate(Tables& tables) const {
  const int rows = is_uniform() ? 1 : extent.height;
  std::vector<LogOdds> beliefs(rows * extent.width + kMostLanes, GroundParams::kOutside);
  std::vector<std::int32_t> object_below(beliefs.size(), kLowestDraw);
  std::vector<std::int32_t> hidden(beliefs.size());
  GroundParams ground{.pitch = is_uniform() ? 0 : extent.width,
                      .undetectable = Chance(undetectable)};
  for (int cell = 0; cell < rows * extent.width; ++cell) {
    const auto [y, x] = std::div(cell, extent.width);
    if (!contains(x, y)) continue;
    beliefs[cell] = to_log_odds(belief_at(x, y));
    object_below[cell] =
        static_cast<std::int32_t>(std::llround(std::min(truth.at(x, y), 1.0) * 0x1p31) - (1 << 30));
    const auto unseen = static_cast<float>(
        std::min(prior.at(x, y) * undetectable / std::max(1 - belief_at(x, y), 1e-300), 1.0));
    hidden[cell] = float_bits(unseen);
    ground.most_hidden = std::max(ground.most_hidden, unseen);
  }
  ground.prior = tables.add(beliefs);
  ground.object_below = tables.add(object_below);
  ground.hidden = tables.add(hidden);
  return ground;
}

}  // namespace sortie::search
