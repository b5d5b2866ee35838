#include "host/missions/area/unfound.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "host/missions/area/planner/density.hpp"
#include "host/missions/area/setting/points.hpp"

namespace sortie::area {
namespace {

constexpr std::uint64_t kSeed = 0x756e666f756e64;

std::vector<float> miss_chances(const Search& search, const Tabulated& tabulated,
                                SampleRequest request, Polyline* places = nullptr) {
  request.searches = true;
  request.seconds = search.seconds();
  Samples samples = search.setting.sample(tabulated, request);
  const auto hidden = static_cast<float>(tabulated.scenario.undetectable);
  for (float& chance : samples.miss_chances) chance = hidden + (1 - hidden) * chance;
  if (places != nullptr) *places = std::move(samples.places);
  return std::move(samples.miss_chances);
}

/// Objects that spread are followed from the prior, and smoothed where they end.
Field of_a_cloud(const Search& search, const Tabulated& tabulated, int objects) {
  Polyline places;
  std::vector<float> weights =
      miss_chances(search, tabulated, {.count = objects, .seed = kSeed}, &places);
  const Vec mean = search.setting.mean_at(search.setting.fleet.delay + search.seconds());
  for (const auto [place, weight] : std::views::zip(places, weights)) {
    weight /= static_cast<float>(objects);
    if (!Samples::is_known(place)) std::tie(place, weight) = std::pair(mean, 0.0F);
  }
  const std::optional<Particles>& particles = search.setting.ground->particles;
  return smoothed(places, weights, particles ? static_cast<double>(particles->count()) : objects,
                  search.setting.curve.half_width() / 100);
}

/// The prior's cells, divided until a lane shows on them.
Cells finer(const Cells& cells, double half_width, int objects) {
  constexpr double kCellsPerHalfWidth = 2;
  const double wanted = std::ceil(std::sqrt(cells.cell_area()) * kCellsPerHalfWidth / half_width);
  const double most = std::min(std::sqrt(objects / 4.0 / static_cast<double>(cells.count())),
                               1.0 * Raster::kLongestSide / std::max(cells.width, cells.height));
  const int parts = std::max(static_cast<int>(std::min(wanted, most)), 1);
  return {.corner = cells.corner,
          .sides = cells.sides / parts,
          .width = cells.width * parts,
          .height = cells.height * parts};
}

/// Objects that keep their places in the water are put evenly over each cell, and so leave no
/// noise.
Field of_cells(const Search& search, const Tabulated& tabulated, int objects) {
  constexpr Pair<double> kLatticeStep{0.7548776662466927,
                                      0.5698402909980532};  // Of the R2 sequence.
  const Setting& setting = search.setting;
  const Density prior(setting, 0);
  Field field{.cells = finer(prior.cells(), setting.curve.half_width(), objects)};
  const Cells& cells = field.cells;
  const int each = std::max(objects / static_cast<int>(cells.count()), 1);
  for (int row = 0; row < cells.height; ++row) {
    Polyline starts;
    for (int index = 0; index < cells.width * each; ++index) {
      const int column = index / each;
      const double number = index + 1.0 * row * cells.width * each;
      starts.push_back(cells.place_of(column + std::fmod(0.5 + number * kLatticeStep.x, 1),
                                      row + std::fmod(0.5 + number * kLatticeStep.y, 1)));
    }
    const std::vector<float> missed = miss_chances(search, tabulated,
                                                   {.count = static_cast<int>(starts.size()),
                                                    .starts = starts,
                                                    .seed = kSeed,
                                                    .mission = row * starts.size()});
    for (const auto [column, own] : missed | std::views::chunk(each) | std::views::enumerate)
      field.values.push_back(
          prior.at(cells.place_of(static_cast<double>(column) + 0.5, row + 0.5)) *
          cells.cell_area() * std::ranges::fold_left(own, 0.0, std::plus()) / each);
  }
  field.cells.corner += setting.drift.mean_shift(setting.fleet.delay + search.seconds());
  return field;
}

/// A raster prior that stays put keeps its own grid. Any other is on the plane's.
Placement placement_of(const Setting& setting, const Cells& cells) {
  const Ground& ground = *setting.ground;
  if (ground.chances && ground.chances->placement && !setting.objects_move()) {
    Placement placement = *ground.chances->placement;
    const double parts = 1.0 * cells.width / ground.chances->cells.width;
    placement.first_centre = placement.position_of(Vec::Constant(0.5 / parts - 0.5));
    placement.step /= parts;
    return placement;
  }
  const Crs crs = ground.plane.own_crs();
  return {.crs = crs,
          .grid_crs = crs,
          .first_centre = cells.place_of(0.5, 0.5),
          .step = cells.sides.diagonal()};
}

/// On cells along the plane's axes, of the same size.
Field upright(const Field& field) {
  const Cells& own = field.cells;
  const Window box = own.box();
  Field turned{.cells = Cells::covering(box, std::min<double>((box.high - box.low).maxCoeff() /
                                                                  std::sqrt(own.cell_area()),
                                                              Raster::kLongestSide))};
  const Matrix<2> to_cells = own.to_cells();
  for (int row = 0; row < turned.cells.height; ++row) {
    for (int column = 0; column < turned.cells.width; ++column)
      turned.values.push_back(field.at(turned.cells.place_of(column + 0.5, row + 0.5), to_cells));
  }
  return turned;
}

}  // namespace

Field unfound_chances(const Search& search, int objects) {
  const TabulatedSearch tabulated = tabulate_search(search.setting, search.lines);
  return search.setting.objects_spread() ? of_a_cloud(search, tabulated, objects)
                                         : of_cells(search, tabulated, objects);
}

Raster unfound_map(const Settings& scenario) {
  constexpr int kStillObjects = 8'000'000;
  constexpr int kMovingObjects = 1'000'000;
  const auto shared = Search::of(scenario);
  const Search& search = *shared;
  const bool moves = search.setting.objects_move();
  Field field = unfound_chances(search, moves ? kMovingObjects : kStillObjects);
  if (moves && !field.cells.sides.isDiagonal(0)) field = upright(field);
  const double total = std::ranges::fold_left(field.values, 0.0, std::plus());
  Raster raster{.width = field.cells.width,
                .height = field.cells.height,
                .placement = placement_of(search.setting, field.cells)};
  for (const auto row : field.values | std::views::chunk(raster.width) | std::views::reverse)
    raster.values.append_range(
        row | std::views::transform([&](double chance) { return total > 0 ? chance / total : 0; }));
  return raster;
}

}  // namespace sortie::area
