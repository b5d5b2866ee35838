#include "host/missions/search/policies.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "host/base/cache.hpp"
#include "host/missions/search/budget.hpp"
#include "host/missions/search/decisions.hpp"
#include "host/missions/search/ground/sectors.hpp"
#include "host/missions/search/sensors.hpp"
#include "host/missions/search/sweep_route.hpp"
#include "host/missions/search/waypoints.hpp"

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
    sector.stride = stride;
    RoutePoint last{.point = path.front()};
    for (const Point point : path)
      last =
          routes.emplace_back(RoutePoint{point, last.along + distance_between(last.point, point)});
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
                                                  const SensorModel& sensor,
                                                  const GeneralParams& params) {
  const Traits traits = Policies::traits(params.policy.index);
  SweepRules rules(scenario, sensor, terrain.cell_size);
  if (params.vehicle.start != kNoCell) rules.start = centre_of(params.vehicle.start);
  static Cache<std::string, Deployment> known(16);
  const std::string key =
      fmt::format("{} {} {} {} {} {} {} {} {} {} {}", terrain.key, params.policy.index,
                  params.vehicles, params.decision.open_below, params.vehicle.start, rules.range,
                  rules.sweep_width, rules.blind_radius, rules.speed, rules.spacing.value_or(NAN),
                  rules.heading_deg.value_or(NAN));
  return known.get(key, [&] {
    Deployment deployment;
    for (const SearchArea& area :
         divide_ground(terrain, params.vehicles, traits.division, params.decision.open_below)) {
      deployment.add_sector(area);
      if (traits.route == RouteKind::kNone) continue;
      const SweepRoute route = plan_sweep(area, traits.route, rules, terrain.extent);
      deployment.add_route(route.corners, route.stride);
    }
    return deployment;
  });
}

/// Staying put comes first. Then every cell within a short move, or rings of them for a long one.
std::vector<Place> moves_within(double reach) {
  constexpr int kShortMove = 3;
  std::set<std::pair<int, int>> offsets;
  const double unit = std::max(reach / kShortMove, 1.0);
  for (int y = -kShortMove; y <= kShortMove; ++y) {
    for (int x = -kShortMove; x <= kShortMove; ++x) {
      if ((x * x + y * y) * unit * unit <= reach * reach * (1 + 1e-9))
        offsets.emplace(static_cast<int>(y * unit), static_cast<int>(x * unit));
    }
  }
  offsets.erase({0, 0});
  std::vector<Place> moves(1);
  for (const auto& [y, x] : offsets) moves.push_back({.x = x, .y = y});
  return moves;
}

Gains gains_of(const SensorModel& sensor, Disc footprint, Extent world, double worth,
               Tables& tables) {
  Gains gains;
  std::vector<std::int32_t> shares = by_offset(gains, footprint, world, [&](float squared) {
    const Rates rates = sensor.at(std::sqrt(double{squared}));
    const double kept =
        std::sqrt(rates.detection * rates.false_alarm) + std::sqrt(rates.miss * rates.rejection);
    return float_bits(static_cast<float>(worth * std::max(1 - kept, 0.0)));
  });
  // A look that tells next to nothing would be taken for ever, for want of a better one.
  const float most = float_from_bits(std::ranges::max(shares));
  for (int index = 0; std::int32_t& share : shares) {
    const auto [y, x] = std::div(index++, gains.pitch);
    if (float_from_bits(share) < most / 100) share = 0;
    if (float_from_bits(share) >= most / 5)
      gains.telling_squared =
          std::max(gains.telling_squared,
                   Place().distance_squared(x - gains.pitch / 2, y - gains.centre / gains.pitch));
    gains.total += float_from_bits(share);
  }
  gains.shares = tables.add(shares);
  return gains;
}

void plan_lookahead(const Settings& scenario, const std::array<SensorPair, 2>& sensors,
                    GeneralParams& params, Tables& tables) {
  PolicyParams& policy = params.policy;
  const Extent world = params.world.extent;
  const int half_the_world = std::max({world.width, world.height, 2}) / 2;
  policy.moves =
      by_rounded_move(std::min<double>(policy.cruise, half_the_world), [&](double reach) {
        const std::vector<Place> offsets = moves_within(reach);
        return Moves{.offsets = tables.add(offsets), .count = static_cast<int>(offsets.size())};
      });
  const ErrorCosts costs = error_costs(scenario, Task::kSearch);
  const double of_presence = std::sqrt(costs.miss * costs.false_alarm);  // Against 1 for a class.
  policy.search_gains = gains_of(sensors[0].assumed, params.search_sensor.footprint, world,
                                 std::min(of_presence, 1.0), tables);
  policy.classify_gains = gains_of(sensors[1].assumed, params.classify_sensor.footprint, world,
                                   std::min(1 / of_presence, 1.0), tables);
}

}  // namespace

int policy_index(const Settings& scenario) {
  return static_cast<int>(std::ranges::find(Policies::kNames, scenario.word("policy.name")) -
                          Policies::kNames.begin());
}

void prepare_policy(const Settings& scenario, const Terrain& terrain,
                    const std::array<SensorPair, 2>& sensors, GeneralParams& params,
                    Tables& tables) {
  PolicyParams& policy = params.policy;
  policy.index = policy_index(scenario);
  read_parameters<Policies>(scenario, policy);
  policy.has_speed_limit = scenario.has("vehicle.max_speed");
  policy.cruise = policy.has_speed_limit ? params.vehicle.max_speed
                                         : std::max(params.search_sensor.footprint.radius, 1);
  const Traits traits = Policies::traits(policy.index);
  if (traits.chooses_its_task) plan_lookahead(scenario, sensors, params, tables);
  const auto deployment = traits.route == RouteKind::kWaypoints
                              ? std::make_shared<const Deployment>(on_waypoints(scenario, terrain))
                              : over_the_ground(scenario, terrain, sensors[0].assumed, params);
  params.sectors = tables.add(deployment->sectors);
  params.runs = tables.add(deployment->runs);
  policy.routes = tables.add(deployment->routes);
}

}  // namespace sortie::search
