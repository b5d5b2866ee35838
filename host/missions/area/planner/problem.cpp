#include "host/missions/area/planner/problem.hpp"

#include <algorithm>
#include <ranges>

#include "host/base/error.hpp"
#include "host/missions/area/setting/points.hpp"

namespace sortie::area {
namespace {

constexpr int kMoments = 64;

}  // namespace

Problem::Problem(const Setting& setting, const KeepOuts& keep_outs)
    : setting(setting),
      keep_outs(keep_outs),
      starts(setting.fleet.starts),
      seconds_(setting.fleet.budget / setting.fleet.speed),
      middle_((std::min(setting.arrival - setting.fleet.delay, seconds_) + seconds_) / 2),
      density_(setting, setting.fleet.delay + middle_),
      to_terrain_cells_(
          setting.ground->factors.transform([](const Field& factors) { return factors.cells; })
              .value_or(Cells())
              .to_cells()) {
  mean = setting.mean_at(setting.fleet.delay + middle_);
  for (int moment = 0; moment <= kMoments; ++moment)
    shifts_.emplace_back(setting.mean_at(setting.fleet.delay + seconds_ * moment / kMoments) -
                         mean);
  // A vehicle that can hardly stem the drift cannot follow the water, so its line is drawn on the
  // ground.
  constexpr double kMostDrift = 0.8;
  const auto is_too_fast = [&](const Vec& from, const Vec& to) {
    return (to - from).norm() > kMostDrift * setting.fleet.budget / kMoments;
  };
  if (std::ranges::adjacent_find(shifts_, is_too_fast) != shifts_.end())
    std::ranges::fill(shifts_, Vec(0, 0));
  for (Vec& start : starts) start -= shifts_.front();
  bar_keep_outs();
  choose_ground();
}

void Problem::bar_keep_outs() {
  constexpr double kCellsAcross = 500;
  if (setting.ground->keep_outs.empty()) return;
  const Cells cells = Cells::covering(density_.cells().box(), kCellsAcross);
  barred_ = {.cells = cells, .values = std::vector(cells.count(), 1.0)};
  to_barred_cells_ = cells.to_cells();
  const double side = cells.sides(0, 0);
  for (int row = 0; row < cells.height; ++row) {
    const Vec first = cells.place_of(0.5, row + 0.5);
    for (const auto [low, high] :
         keep_outs.clear_parts(first, {1, 0}, {.low = 0, .high = side * (cells.width - 0.5)})) {
      if (!starts.empty() &&
          !keep_outs.connects(setting.fleet.starts.front(), first + Vec((low + high) / 2, 0)))
        continue;
      for (auto column = static_cast<int>(std::ceil(low / side)); column * side <= high; ++column)
        barred_.values[row * cells.width + column] = 0;
    }
  }
}

void Problem::choose_ground() {
  constexpr double kRoom = 5;  // The box holds this many times the ground that can be swept.
  constexpr int kMostAcross = 512;
  const Cells cells = density_.cells();
  const int stride = (std::max(cells.width, cells.height) + kMostAcross - 1) / kMostAcross;
  // Of each block of cells, the likeliest stands for all.
  Polyline places;
  for (int row = 0; row < cells.height; row += stride) {
    for (int column = 0; column < cells.width; column += stride) {
      const auto block = std::views::cartesian_product(
          std::views::iota(row, std::min(row + stride, cells.height)),
          std::views::iota(column, std::min(column + stride, cells.width)));
      const auto [y, x] = std::ranges::max(block, {}, [&](const auto& cell) {
        return density_.chances()[std::get<0>(cell) * cells.width + std::get<1>(cell)];
      });
      if (const Vec place = cells.place_of(x + 0.5, y + 0.5); worth_at(place) > 0)
        places.push_back(place);
    }
  }
  if (places.empty())
    throw InputError(
        "no object can be found, for area.keep_out walls off the prior from vehicle.start, or "
        "covers it, or sensor.terrain is 0 all over it; check those");
  const Vec middle = mean_of(places);
  origins_ =
      !starts.empty() ? starts : Polyline{std::ranges::max(places, {}, [&](const Vec& place) {
        return std::pair(worth_at(place), -(place - middle).norm());
      })};
  origins_.erase(std::ranges::unique(origins_).begin(), origins_.end());
  std::vector ranked(std::from_range, places | std::views::transform([&](const Vec& place) {
                                        return std::pair(appeal_at(place), place);
                                      }));
  std::ranges::stable_sort(ranked, std::greater(), &std::pair<double, Vec>::first);

  const double block_area = stride * stride * cells.cell_area();
  const double swept = setting.fleet.count * setting.fleet.budget * 2 * setting.curve.half_width();
  const auto best = [&](double area) {
    return Polyline(
        std::from_range,
        ranked | std::views::values |
            std::views::take(static_cast<std::ptrdiff_t>(std::min(area / block_area, 1e9)) + 1));
  };
  worthwhile_area = block_area * static_cast<double>(places.size());
  box = box_around(best(kRoom * swept))
            .padded((stride - 0.5) * cells.sides.cwiseAbs().rowwise().sum().maxCoeff());

  const Polyline core = best(swept);
  const Vec centre = mean_of(core);
  Vec doubled = Vec::Zero();  // Along twice the axis's angle.
  for (const Vec& place : core) doubled += from_frame(place - centre, place - centre);
  const Vec halved = doubled + Vec(doubled.norm(), 0);
  long_axis = halved.norm() > 1e-9 * doubled.norm() ? halved.normalized() : Vec(0, 1);
}

double Problem::worth_at(const Vec& place) const {
  const std::optional<Field>& factors = setting.ground->factors;
  return is_barred(place)
             ? 0
             : density_.at(place) * (factors ? factors->at(place, to_terrain_cells_, 1) : 1);
}

double Problem::appeal_at(const Vec& place) const {
  constexpr double kLeastShare = 1e-9;  // Ground out of reach still draws a vehicle towards it.
  const double distance = std::ranges::min(
      origins_ | std::views::transform([&](const Vec& origin) { return (place - origin).norm(); }));
  return worth_at(place) * std::max(1 - distance / setting.fleet.budget, kLeastShare);
}

Vec Problem::shift_at(double seconds) const {
  const double moment = std::min(seconds / seconds_, 1.0) * kMoments;
  const int before = std::min(static_cast<int>(moment), kMoments - 1);
  return shifts_[before] + (moment - before) * (shifts_[before + 1] - shifts_[before]);
}

Line Problem::over_ground(const Line& line, int vehicle) const {
  constexpr int kRounds = 8;  // Each leaves the drift's share of the speed of the error before.
  Line flown{.start = starts.empty() ? Vec(line.start + shifts_.front())
                                     : setting.fleet.starts[vehicle]};
  double seconds = 0;
  const auto fly = [&](const Vec& to, bool is_join, double turning) {
    double later = seconds;
    for (int round = 0; round < kRounds; ++round)
      later =
          seconds + ((to + shift_at(later) - flown.end()).norm() + turning) / setting.fleet.speed;
    seconds = later;
    is_join ? flown.join_to(to + shift_at(later), turning) : flown.go_to(to + shift_at(later));
  };
  if (!starts.empty() && line.start != starts[vehicle]) fly(line.start, true, 0);
  for (const auto [index, step] : std::views::enumerate(line.steps))
    fly(step.to, step.is_join, step.cost - (step.to - line.point(index)).norm());
  return flown;
}

}  // namespace sortie::area
