#include "host/apps/fit/mine_map.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include "host/missions/minefield/expected_count.hpp"
#include "kernels/backend/cpu/solo_team.hpp"
#include "kernels/missions/minefield/prediction/density.hpp"

namespace sortie::fitting {
namespace {

using namespace minefield;

constexpr double kFloorShare = 0.05;  // Of the pattern's own density.
// Around each point on no row: how many more mines, and within how many of the pattern's cells.
constexpr double kMinesNearAStray = 3;
constexpr double kStrayReach = 1.5;
constexpr double kLeastProbability = 0.01;

/// Enough slots to cover an area, as far as a field is likely to go on.
Capacity capacity_for(const Pattern& pattern, const Boundary& area, int points) {
  constexpr double kFarthest = 60;
  Window box = Window::at({0, 0});
  for (const Edge& edge : area.edges()) {
    const Vec offset = into_frame(unit(pattern.heading), edge.to - pattern.origin);
    const double row = offset.y() / pattern.row_spacing;
    box.take_in({(offset.x() - row * pattern.shear) / pattern.spacing, row});
  }
  const double bend = std::abs(pattern.turn) * math::square(std::max(box.high.x(), -box.low.x())) /
                      2 * pattern.spacing / pattern.row_spacing;
  const double half_circle = math::kPi / std::max(std::abs(pattern.turn), 1e-9);
  const auto within = [&](double slots, double most) {
    return static_cast<int>(std::clamp(slots + 3, 1.0, std::clamp(most, 1.0, kFarthest)));
  };
  return {
      .points = points,
      .settings = blind_limits(
          pattern.rows,
          pattern.columns + within(1.1 * box.high.x() - pattern.columns, half_circle / 2)),
      .spare_rows = within(std::max(-box.low.y(), box.high.y() - pattern.rows) + bend, kFarthest),
      .behind = within(-1.1 * box.low.x(), half_circle / 2)};
}

/// Sums Gaussians over a raster, in units of its cells. Wide ones go on coarser grids, so that each
/// costs about the same.
class Canvas {
 public:
  Canvas(int width, int height) : width_(width), height_(height) {}

  void add(Gaussian mine, double weight) {
    mine.covariance +=
        Matrix<2>::Identity() / 4;  // So that the samples of a narrow one add up to its mass.
    const double narrowest = std::sqrt(determinant(mine.covariance) / mine.covariance.trace());
    const int cell = 1 << std::clamp(std::ilogb(narrowest / 3), 0, 10);
    Layer& layer = layers_[cell];
    if (layer.words.empty()) {
      layer.grid = {.first_centre = Vec::Zero(),
                    .along = {1, 0},
                    .cell = static_cast<double>(cell),
                    .width = width_ / cell + 2,
                    .height = height_ / cell + 2,
                    .words = nullptr};
      layer.words.resize(layer.grid.cells() + kMostLanes);
      layer.grid.words = layer.words.data();
    }
    paint(SoloTeam(), layer.grid, mine, weight);
  }

  [[nodiscard]] double at(int x, int y) const {
    double sum = 0;
    for (const auto& [cell, layer] : layers_) {
      const std::int32_t* low = &layer.words[y / cell * layer.grid.width + x / cell];
      const auto across = [&](const std::int32_t* row) {
        return std::lerp<double>(float_from_bits(row[0]), float_from_bits(row[1]),
                                 x % cell / layer.grid.cell);
      };
      sum += std::lerp(across(low), across(low + layer.grid.width), y % cell / layer.grid.cell);
    }
    return sum;
  }

 private:
  struct Layer {
    DensityGrid grid;
    std::vector<std::int32_t> words;
  };

  int width_, height_;
  std::map<int, Layer> layers_;  // By the side of a cell.
};

}  // namespace

MineMap::MineMap(const Question& question, const Solution& solution, const Region& area)
    : question_(question), area_(area), boundary_(area) {
  const BlindProblem& problem = question.problem();
  for (int index = 0; index < 2 * solution.finding.count; ++index) {
    const auto [rival, weight, survey] = problem.map_part(solution.finding, index);
    if (index > 0 && weight < kLeastProbability) continue;
    Fit fit = solution.fit(rival);
    const Capacity capacity = capacity_for(fit.pattern, boundary_, fit.points);
    const Scratch<FitWorkspaces> workspaces(capacity);
    const Scratch<ForecastMemory> memory(capacity);
    Information information;
    const Forecast forecast = forecast_of(SoloTeam(), survey, solution.fit(rival), fit, information,
                                          open_reach(capacity), *workspaces, *memory);
    parts_.push_back({.weight = weight,
                      .survey = survey,
                      .rows = forecast.rows,
                      .reach = forecast.reach,
                      .slots = {forecast.slots, forecast.slots + forecast.size()}});
  }
  const double total = std::transform_reduce(parts_.begin(), parts_.end(), 0.0, std::plus(),
                                             std::mem_fn(&Part::weight));
  for (Part& part : parts_) part.weight /= total;

  const Pattern& best = solution.finding.rivals.front().pattern;
  const double cell = best.spacing * best.row_spacing;
  floor_ = kFloorShare / cell;
  for (std::size_t point = 0; point < question.points().size(); ++point) {
    if (solution.labels.front()[point].is_mine()) continue;
    strays_.push_back(
        {.mine = {.mean = question.points()[point],
                  .covariance = kStrayReach * kStrayReach * cell * Matrix<2>::Identity()},
         .miss_chance = 1,
         .presence = kMinesNearAStray});
  }
}

std::vector<PredictedMine> MineMap::places() const {
  const Part& best = parts_.front();
  const Forecast numbering{.slots = nullptr, .rows = best.rows, .reach = best.reach};
  const Window area = boundary_.window();
  std::vector<PredictedMine> places;
  for (int index = 0; index < numbering.size(); ++index) {
    const Prediction& slot = best.slots[index];
    if (!slot.is_open() || slot.presence < kLeastProbability || area.mass(slot.mine) < 0.025)
      continue;
    places.push_back({.row = numbering.row_of(index),
                      .column = numbering.column_of(index),
                      .mine = slot.mine,
                      .probability = slot.presence});
  }
  std::ranges::sort(places, {}, [](const PredictedMine& place) {
    return std::tuple(-place.probability * place.mine.peak_density(), place.row, place.column);
  });
  return places;
}

double MineMap::expected_on_pattern() const {
  double count = 0;
  for (const Part& part : parts_)
    count += part.weight * expected_count(part.slots, area_, question_.searched(),
                                          part.survey.detection_probability);
  return count;
}

double MineMap::expected_off_pattern() const {
  const Region searched = overlap_of(area_, question_.searched());
  const double p = parts_.front().survey.detection_probability;
  double count = floor_ * (boundary_.outline().area - p * Boundary(searched).outline().area);
  for (const Prediction& stray : strays_)
    count += stray.presence * (mass_in(area_, stray.mine) - p * mass_in(searched, stray.mine));
  return count;
}

Raster MineMap::raster(const Projection& projection, double cell, double most_cells) const {
  const auto slope_at = [&](const Vec& place) {
    Matrix<2> slope;
    for (const int axis : {0, 1})
      slope.col(axis) =
          projection.from_plane(place + Vec::Unit(axis)) - projection.from_plane(place);
    return slope;
  };
  const Matrix<2> slope = slope_at(Vec::Zero());
  const double units_per_square_metre = left(slope.col(0)).dot(slope.col(1));
  Window box = Window::at(projection.from_plane(boundary_.edges().front().to));
  for (const Edge& edge : boundary_.edges()) box.take_in(projection.from_plane(edge.to));
  const Vec size = box.high - box.low;
  cell = std::max({cell * std::sqrt(units_per_square_metre), std::sqrt(size.prod() / most_cells),
                   size.maxCoeff() / most_cells});
  Raster raster{.corner = box.low,
                .cell = cell,
                .width = static_cast<int>(std::ceil(size.x() / cell)),
                .height = static_cast<int>(std::ceil(size.y() / cell))};
  const Vec first_centre = box.low + Vec::Constant(cell / 2);

  const Window area = boundary_.window();
  Canvas unsearched(raster.width, raster.height);
  Canvas searched(raster.width, raster.height);
  const auto add = [&](const Part& part, const Prediction& slot, double share) {
    if (!slot.is_open() || slot.presence < 1e-9 || area.padded(0).mass(slot.mine) < 1e-9) return;
    const Matrix<2> spread = slope * slot.mine.covariance * slope.transpose() / (cell * cell);
    const Gaussian mine{.mean = (projection.from_plane(slot.mine.mean) - first_centre) / cell,
                        .covariance = spread};
    const double inside = part.survey.window.mass(slot.mine);
    const double weight = share * slot.presence / std::max(slot.miss_chance, 0.01);
    if (inside < 0.999) unsearched.add(mine, weight);
    if (inside > 1e-6) searched.add(mine, weight * part.survey.rough_miss_chance());
  };
  for (const Part& part : parts_) {
    for (const Prediction& slot : part.slots) add(part, slot, part.weight);
  }
  for (const Prediction& stray : strays_) add(parts_.front(), stray, 1);

  const Survey& survey = parts_.front().survey;
  const double floor = floor_ * cell * cell / units_per_square_metre;
  for (int y = 0; y < raster.height; ++y) {
    for (int x = 0; x < raster.width; ++x) {
      const Vec place = projection.to_plane(first_centre + cell * Vec(x, y));
      const double count = survey.window.contains(place)
                               ? searched.at(x, y) + floor * survey.rough_miss_chance()
                               : unsearched.at(x, y) + floor;
      raster.counts.push_back(area.contains(place) ? static_cast<float>(count) : NAN);
    }
  }
  return raster;
}

}  // namespace sortie::fitting
