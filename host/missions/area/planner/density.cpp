#include "host/missions/area/planner/density.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "host/missions/area/setting/crossings.hpp"
#include "host/missions/area/setting/points.hpp"

namespace sortie::area {
namespace {

constexpr double kCellsAcross = 400;

Field normal_field(const Vec& mean, double sigma) {
  constexpr double kSds = 5;
  Field field{.cells = Cells::covering(Window::at(mean).padded(kSds * sigma), kCellsAcross)};
  std::vector<double> shares;
  const auto beyond = [&](int edge) {
    return math::normal_tail(kSds * (2.0 * edge / field.cells.width - 1));
  };
  shares.reserve(field.cells.width);
  for (int cell = 0; cell < field.cells.width; ++cell)
    shares.push_back(beyond(cell) - beyond(cell + 1));
  for (const auto [row, column] : std::views::cartesian_product(shares, shares))
    field.values.push_back(row * column);
  return field;
}

Field uniform_field(const Region& region) {
  const Crossings outline(region);
  const Window& box = outline.box();
  const Cells cells{.corner = box.low,
                    .sides = ((box.high - box.low) / kCellsAcross).asDiagonal(),
                    .width = static_cast<int>(kCellsAcross),
                    .height = static_cast<int>(kCellsAcross)};
  Field field{.cells = cells, .values = std::vector<double>(cells.count())};
  const double chance = cells.cell_area() / box.area();
  for (int row = 0; row < cells.height; ++row) {
    const std::vector<double> crossings =
        outline.along(cells.place_of(0, row + 0.5), cells.sides.col(0));
    for (const auto pair : crossings | std::views::chunk(2)) {
      for (int column = std::max(static_cast<int>(pair[0]), 0);
           column < std::min<double>(pair[1], cells.width); ++column)
        field.values[row * cells.width + column] +=
            chance * (std::min(pair[1], column + 1.0) - std::max<double>(pair[0], column));
    }
  }
  return field;
}

std::shared_ptr<const Field> chances_of(const Setting& setting, double seconds) {
  constexpr int kSamples = 400'000;
  const Ground& ground = *setting.ground;
  const double least_width = setting.curve.half_width() / 100;
  if (setting.objects_spread()) {
    const Polyline places =
        ground.particles
            ? ground.particles->places_at(seconds)
            : setting
                  .sample(setting.without_routes,
                          {.count = kSamples, .seconds = seconds - setting.fleet.delay})
                  .places;
    const auto count = static_cast<double>(places.size());
    return std::make_shared<Field>(smoothed(
        places, std::vector(places.size(), static_cast<float>(1 / count)), count, least_width));
  }
  if (ground.chances) return {setting.ground, &*ground.chances};
  return std::make_shared<Field>(
      ground.sigma ? normal_field(ground.mean, std::max(*ground.sigma, least_width))
                   : uniform_field(ground.area));
}

/// Along the rows, by a normal kernel whose sd is so many cells. Rows then become columns.
std::vector<double> blurred_and_transposed(const std::vector<double>& values, int width,
                                           double sd) {
  const int reach = static_cast<int>(3 * sd) + 1;
  const int height = static_cast<int>(values.size()) / width;
  std::vector<double> blurred(values.size());
  for (int offset = -reach; offset <= reach; ++offset) {
    const double share =
        math::normal_tail((offset - 0.5) / sd) - math::normal_tail((offset + 0.5) / sd);
    for (int column = std::max(-offset, 0); column < std::min(width - offset, width); ++column) {
      for (int row = 0; row < height; ++row)
        blurred[column * height + row] += share * values[row * width + column + offset];
    }
  }
  return blurred;
}

}  // namespace

Density::Density(const Setting& setting, double seconds)
    : chances_(chances_of(setting, seconds)),
      shift_(setting.objects_spread() ? Vec(0, 0) : setting.drift.mean_shift(seconds)),
      to_cells_(chances_->cells.to_cells()),
      per_area_(1 / chances_->cells.cell_area()) {}

Cells Density::cells() const {
  Cells cells = chances_->cells;
  cells.corner += shift_;
  return cells;
}

double Density::most_within(double square_metres) const {
  std::vector densest(std::from_range,
                      chances() | std::views::filter([](double chance) { return chance > 0; }));
  std::ranges::sort(densest, std::greater());
  double cells = square_metres * per_area_;
  double total = 0;
  for (const double chance : densest) total += chance * std::clamp(cells--, 0.0, 1.0);
  return std::min(total, 1.0);
}

Field smoothed(const Polyline& places, std::span<const float> weights, double distinct,
               double least_width) {
  // Half of Scott's rule, sd · n^(-1/6), which is made for one round lump and would blur several
  // together.
  const double width =
      std::max(std::sqrt(variances_of(places).minCoeff()) * math::exp(-math::log(distinct) / 6) / 2,
               least_width);
  Field field{.cells = Cells::covering(box_around(places).padded(4 * width), kCellsAcross)};
  const Cells& cells = field.cells;
  const double side = cells.sides(0, 0);
  field.values.resize(cells.count());
  for (const auto [place, weight] : std::views::zip(places, weights)) {
    const Eigen::Vector2i cell = ((place - cells.corner) / side).cast<int>();
    field.values[cell.y() * cells.width + cell.x()] += weight;
  }
  for (const int count : {cells.width, cells.height})
    field.values = blurred_and_transposed(field.values, count, width / side);
  return field;
}

double success_bound(const Setting& setting) {
  constexpr int kRings = 1000;
  constexpr int kMoments = 64;
  const Fleet& fleet = setting.fleet;
  const LateralRangeCurve& curve = setting.curve;
  // An all-round sensor also sees half a disc beyond each end of its route.
  double disc = 0;
  const double ring = curve.reach() / kRings;
  for (int index = 0; index < kRings; ++index)
    disc += 2 * math::kPi * (index + 0.5) * ring * ring * curve.pd_at((index + 0.5) * ring);
  // Against a drift, it passes more water than ground.
  double drifted = 0;
  const double step = fleet.budget / fleet.speed / kMoments;
  for (int moment = 0; moment < kMoments; ++moment)
    drifted += (setting.mean_at(fleet.delay + (moment + 1) * step) -
                setting.mean_at(fleet.delay + moment * step))
                   .norm();
  const double swept =
      fleet.count * (curve.sweep_width() * (fleet.budget + drifted) +
                     only_if(!setting.without_routes.scenario.sensor.sideways, disc));

  double most = Density(setting, fleet.delay).most_within(swept);
  // Particles may gather, as on a shore.
  if (setting.ground->particles)
    most = std::max(most, Density(setting, fleet.delay + kMoments * step).most_within(swept));
  return most * (1 - setting.without_routes.scenario.undetectable);
}

}  // namespace sortie::area
