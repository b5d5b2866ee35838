#include "host/missions/search/policies.hpp"

#include <algorithm>
#include <cmath>

#include "host/base/cache.hpp"
#include "host/missions/risk/belief.hpp"
#include "host/missions/search/ground/sectors.hpp"
#include "host/missions/search/lookahead.hpp"
#include "host/missions/search/sweep_route.hpp"
#include "host/missions/search/waypoints.hpp"
#include "host/model/planner.hpp"

namespace sortie::search {
namespace {

/// A fleet's sectors, and the tables that they point into.
struct Deployment {
  std::vector<Sector> sectors;
  std::vector<CellRun> runs;
  std::vector<RoutePoint> routes;

  void add_sector(const SearchArea& area) {
    Sector& sector = sectors.emplace_back(
        Sector{.box = area.bounds(), .first_run = static_cast<int>(runs.size())});
    for (const auto [y, left, right] : area.runs()) {
      if (!area.fills_its_bounds()) runs.push_back({cell_id(left, y), sector.cells});
      sector.cells += right - left;
    }
    sector.runs = static_cast<int>(runs.size()) - sector.first_run;
  }

  /// To the latest sector.
  void add_route(const Path& path, double stride) {
    Sector& sector = sectors.back();
    sector.first_point = static_cast<int>(routes.size());
    sector.points = static_cast<int>(path.size());
    sector.stride = static_cast<float>(stride);
    double along = 0;
    for (std::size_t index = 0; index < path.size(); ++index) {
      const Point here = path[index];
      const Point next = path[std::min(index + 1, path.size() - 1)];
      const double leg = distance_between(here, next);
      const auto share = [&](double part) { return leg > 0 ? static_cast<float>(part / leg) : 0; };
      routes.push_back({.place = Place::at(here),
                        .heading = {.x = share(next.x - here.x), .y = share(next.y - here.y)},
                        .along = static_cast<Length>(along * kLengthUnits)});
      along += leg;
    }
  }
};

Deployment on_waypoints(const Settings& scenario, const Terrain& terrain) {
  Deployment deployment;
  for (const Path& path : waypoint_paths(scenario, terrain)) {
    deployment.add_sector(SearchArea::filling(terrain.extent.box()));
    deployment.add_route(path, 0);
  }
  return deployment;
}

/// Planning over a raster takes time, and a study's cases mostly differ in other keys.
std::shared_ptr<const Deployment> over_the_ground(const Settings& scenario, const Terrain& terrain,
                                                  const SensorModel& sensor, const Params& params) {
  const Traits traits = params.policy.traits;
  const LogOdds open_below = certainty_for(scenario.number("decision.done_entropy"));
  SweepRules rules(scenario, sensor, terrain.cell_size);
  if (params.vehicle.start != kNoCell) rules.start = centre_of(params.vehicle.start);
  constexpr std::size_t kRemembered = 16;  // Routes over a large raster take much memory.
  static Cache<std::string, Deployment> known(kRemembered);
  const std::string key =
      fmt::format("{} {} {} {} {} {} {} {} {} {} {}", terrain.key,
                  traits.is_steered ? -1 : params.policy.index, params.vehicle.count, open_below,
                  params.vehicle.start, rules.range, rules.sweep_width, rules.blind_radius,
                  rules.speed, rules.spacing.value_or(NAN), rules.heading_deg.value_or(NAN));
  return known.get(key, [&] {
    Deployment deployment;
    for (const SearchArea& area :
         divide_ground(terrain, params.vehicle.count, traits.division, open_below)) {
      deployment.add_sector(area);
      if (traits.route == RouteKind::kNone) continue;
      const SweepRoute route = plan_sweep(area, traits.route, rules, terrain.extent);
      deployment.add_route(route.corners, route.stride);
    }
    return deployment;
  });
}

}  // namespace

void choose_policy(const Settings& scenario, PolicyParams& policy) {
  if (const Planner* planner = scenario.planner()) {
    policy.index = Policies::kPapers;  // Which takes over once the search is done.
    policy.traits = {.division = Division::kArea,
                     .chooses_its_task = planner->description.value("classifies", false),
                     .flies_to_its_end = planner->description.value("flies_to_its_end", false),
                     .is_steered = true};
    return;
  }
  policy.index = static_cast<int>(
      std::ranges::find(Policies::kNames, scenario.word("policy.name")) - Policies::kNames.begin());
  policy.traits = Policies::kTraits.at(policy.index);
}

void prepare_policy(const Settings& scenario, const Terrain& terrain,
                    const std::array<SensorPair, 2>& sensors, Params& params, Tables& tables) {
  PolicyParams& policy = params.policy;
  read_parameters<Policies>(scenario, policy);
  policy.has_speed_limit = scenario.has("vehicle.max_speed");
  policy.cruise = policy.has_speed_limit
                      ? params.vehicle.max_speed
                      : to_float(std::max(params.search_sensor.footprint.radius, 1));
  const Traits traits = policy.traits;
  if (traits.chooses_its_task && !traits.is_steered)
    plan_lookahead(scenario, sensors, params, tables);
  const auto deployment = traits.route == RouteKind::kWaypoints
                              ? std::make_shared<const Deployment>(on_waypoints(scenario, terrain))
                              : over_the_ground(scenario, terrain, sensors[0].assumed, params);
  params.vehicle.sectors = tables.add(deployment->sectors);
  params.vehicle.runs = tables.add(deployment->runs);
  policy.routes = tables.add(deployment->routes);
}

}  // namespace sortie::search
