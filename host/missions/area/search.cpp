#include "host/missions/area/search.hpp"

#include <algorithm>
#include <ranges>

#include "host/base/cache.hpp"
#include "host/base/error.hpp"
#include "host/missions/area/own_planner.hpp"
#include "host/missions/area/planner/density.hpp"
#include "host/missions/area/planner/planner.hpp"
#include "host/missions/area/routes/patterns.hpp"
#include "host/missions/area/setting/shapes.hpp"

namespace sortie::area {
namespace {

void check_clear(const Polyline& points, const std::string& label, const Setting& setting,
                 const KeepOuts& keep_outs) {
  for (const Vec& point : points) {
    if (!keep_outs.holds(point)) continue;
    const Vec given = setting.ground->plane.to_user(point);
    throw InputError("{} has [{:.8g}, {:.8g}], which lies in area.keep_out; move it out", label,
                     given.x(), given.y());
  }
}

Lines pattern_lines(const Settings& scenario, const Setting& setting, const KeepOuts& keep_outs) {
  const std::string name = scenario.word("policy.name");
  if (name == "waypoints") {
    for (const Polyline& points : setting.waypoints)
      check_clear(points, label_of(scenario, "policy.waypoints"), setting, keep_outs);
    return {std::from_range, setting.waypoints | std::views::transform(Line::through)};
  }
  const auto given = [&](const std::string& key) {
    return scenario.has(key) ? std::optional(scenario.number(key)) : std::nullopt;
  };
  Pattern pattern{.spacing = scenario.number_or("policy.spacing", setting.curve.sweep_width()),
                  .heading = given("policy.heading_deg"),
                  .radius = given("policy.radius")};
  if (name == "lawnmower") return lawnmower(setting, pattern, keep_outs);
  if (scenario.has("policy.centre"))
    pattern.centre = reading(
        "policy.centre", [&] { return setting.ground->plane.point(scenario["policy.centre"]); });
  if (name == "sector") return sector(setting, pattern);
  return name == "spiral" ? spiral(setting, pattern) : expanding_square(setting, pattern);
}

Lines completed(Lines lines, int repeats, const Fleet& fleet, const KeepOuts& keep_outs) {
  for (const auto [vehicle, line] : std::views::enumerate(lines)) {
    line = keep_outs.avoided_by(line).repeated(repeats, fleet.budget);
    if (!fleet.starts.empty())
      line = keep_outs.way_between(fleet.starts[vehicle], line.start).followed_by(line);
    line = line.part(0, fleet.budget);
  }
  return lines;
}

Lines own_lines(const Settings& scenario, const Setting& setting, const KeepOuts& keep_outs) {
  const std::vector<Polyline> routes = routes_by(*scenario.planner(), setting);
  return completed({std::from_range, routes | std::views::transform(Line::through)}, 1,
                   setting.fleet, keep_outs);
}

/// Planning takes seconds, so cases share a plan unless they differ in something that it rests on.
std::pair<Lines, double> plan_and_bound(const Settings& scenario, const Setting& setting,
                                        const KeepOuts& keep_outs) {
  static constexpr auto kNotPlannedFor = std::to_array<std::string_view>(
      {"objects.count", "objects.expected", "sensor.false_contacts", "sensor.inspection_seconds"});
  static Cache<std::string, std::pair<Lines, double>> known(256);
  return *known.get(fingerprint_of(scenario,
                                   [](std::string_view key) {
                                     return !std::ranges::contains(kNotPlannedFor, key);
                                   }),
                    [&] {
                      Lines lines = scenario.planner() == nullptr
                                        ? optimized(setting, keep_outs)
                                        : own_lines(scenario, setting, keep_outs);
                      return std::pair(std::move(lines), success_bound(setting));
                    });
}

}  // namespace

bool is_planned(const Settings& scenario) {
  return scenario["policy.name"] == "optimized" || scenario.planner() != nullptr;
}

Search::Search(const Settings& scenario) : setting(scenario) {
  const Ground& ground = *setting.ground;
  const KeepOuts keep_outs(ground.keep_outs, ground.plane);
  check_clear(setting.fleet.starts, "vehicle.start", setting, keep_outs);
  const auto check_particles = [&](double lasts) {
    if (!ground.particles ||
        setting.fleet.delay + lasts <= ground.particles->times.back() * (1 + 1e-9))
      return;
    throw InputError(
        "{} ends at {:.6g} s, and the search at {:.6g} s; give a shorter vehicle.delay or "
        "vehicle.max_seconds, or a longer drift run",
        label_of(scenario, "objects.prior.particles"), ground.particles->times.back(),
        setting.fleet.delay + lasts);
  };
  if (is_planned(scenario)) {
    if (std::isinf(setting.fleet.budget))
      throw InputError(
          "policy.name {} needs a budget; give vehicle.max_seconds or vehicle.max_distance",
          scenario.word("policy.name"));
    check_particles(setting.fleet.budget / setting.fleet.speed);
    std::tie(lines, success_bound) = plan_and_bound(scenario, setting, keep_outs);
  } else {
    lines = completed(pattern_lines(scenario, setting, keep_outs), scenario.whole("policy.repeats"),
                      setting.fleet, keep_outs);
    check_particles(seconds());
  }
  if (distance() == 0)
    throw InputError(
        "the route has no length; give policy.waypoints two points that differ, or a "
        "policy.radius");
}

std::shared_ptr<const Search> Search::of(const Settings& scenario) {
  constexpr std::size_t kRemembered = 4;  // Each may hold a large raster.
  static Cache<std::string, Search> known(kRemembered);
  return known.get(fingerprint_of(scenario, [](std::string_view) { return true; }),
                   [&] { return Search(scenario); });
}

double Search::seconds() const {
  return std::ranges::max(lines | std::views::transform(&Line::cost)) / setting.fleet.speed;
}

double Search::distance() const {
  return std::ranges::fold_left(lines | std::views::transform(&Line::cost), 0.0, std::plus());
}

}  // namespace sortie::area
