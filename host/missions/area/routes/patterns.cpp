#include "host/missions/area/routes/patterns.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "host/base/error.hpp"
#include "host/missions/area/routes/lanes.hpp"
#include "host/missions/area/setting/points.hpp"

namespace sortie::area {
namespace {

Vec centre_of(const Setting& setting, const Pattern& pattern) {
  return pattern.centre.value_or(setting.mean_at(setting.arrival));
}

double farthest_corner(const Setting& setting, const Vec& centre) {
  return std::ranges::max(corners_of(setting.area) | std::views::transform([&](const Vec& corner) {
                            return (corner - centre).norm();
                          }));
}

/// Of a pattern that winds outwards. Laps past the budget are never flown, so they are not drawn.
double radius_of(const Setting& setting, const Pattern& pattern) {
  const Fleet& fleet = setting.fleet;
  const double pitch = fleet.count * pattern.spacing;
  const double for_budget = std::sqrt(fleet.budget * pitch) + pitch;
  if (pattern.radius)
    return setting.ground->keep_outs.empty() ? std::min(*pattern.radius, for_budget)
                                             : *pattern.radius;
  return std::isinf(for_budget) ? farthest_corner(setting, centre_of(setting, pattern)) + pitch
                                : for_budget;
}

void check_steps(double steps) {
  if (steps > Line::kMostSteps)
    throw InputError(
        "the pattern takes more than {} pieces to draw; give a wider policy.spacing, or a smaller "
        "policy.radius or budget",
        Line::kMostSteps);
}

}  // namespace

Lines lawnmower(const Setting& setting, const Pattern& pattern, const KeepOuts& keep_outs) {
  Lanes lanes = Lanes::over(
      setting.area,
      pattern.heading ? heading_vector(*pattern.heading) : heading_of_fewest_lanes(setting.area),
      pattern.spacing);
  lanes.cut_at(keep_outs);
  Lines lines;
  for (const Lanes& block : lanes.blocks(setting.fleet.count))
    lines.push_back(block.flown(setting.fleet.turn_radius, keep_outs));
  if (lines.empty())
    throw InputError("area.keep_out covers every lane; leave some of the area open");
  return lines;
}

Lines expanding_square(const Setting& setting, const Pattern& pattern) {
  if (setting.fleet.count > 1)
    throw InputError(
        "vehicle.count is {}, and an expanding-square is for one vehicle; give policy.name spiral "
        "for a fleet",
        setting.fleet.count);
  const double legs = 2 * std::floor(2 * radius_of(setting, pattern) / pattern.spacing + 1e-9);
  if (legs == 0)
    throw InputError(
        "policy.radius leaves no room for a leg; give at least half of policy.spacing, {} m",
        pattern.spacing / 2);
  check_steps(legs);
  Line line{.start = centre_of(setting, pattern)};
  for (int leg = 0; leg < legs; ++leg) {
    const int spacings = leg / 2 + 1;
    line.go_to(line.end() + spacings * pattern.spacing *
                                heading_vector(pattern.heading.value_or(0) + 90 * (leg % 4)));
  }
  return {line};
}

Lines sector(const Setting& setting, const Pattern& pattern) {
  const Vec centre = centre_of(setting, pattern);
  const double radius = pattern.radius.value_or(farthest_corner(setting, centre));
  Lines lines(setting.fleet.count, {.start = centre});
  for (const auto [vehicle, line] : std::views::enumerate(lines)) {
    double heading =
        pattern.heading.value_or(0) + 60.0 * static_cast<double>(vehicle) / setting.fleet.count;
    for (const int radii : {1, 1, 2, 1, 2, 1, 1}) {
      line.go_to(line.end() + radii * radius * heading_vector(heading));
      heading += 120;
    }
  }
  return lines;
}

Lines spiral(const Setting& setting, const Pattern& pattern) {
  constexpr double kMostStep = 0.05;  // In radians, so that the first lap has no corner.
  const double tolerance = pattern.spacing / 500;
  const double per_radian = setting.fleet.count * pattern.spacing / (2 * math::kPi);
  const double last = radius_of(setting, pattern) / per_radian;
  const Vec centre = centre_of(setting, pattern);
  Lines lines(setting.fleet.count, {.start = centre});
  for (double angle = 0; angle < last;) {
    // A chord of θ radians strays from an arc of radius r by rθ²/8.
    angle = std::min(
        last, angle + std::min(kMostStep,
                               std::sqrt(8 * tolerance / (per_radian * (angle + 2 * math::kPi)))));
    for (const auto [vehicle, line] : std::views::enumerate(lines)) {
      const double turned =
          360.0 * static_cast<double>(vehicle) / setting.fleet.count + angle * 180 / math::kPi;
      line.go_to(centre +
                 per_radian * angle * heading_vector(pattern.heading.value_or(0) + turned));
    }
    check_steps(static_cast<double>(lines.size() * lines.front().steps.size()));
  }
  return lines;
}

}  // namespace sortie::area
