#include "host/search/policies.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "host/error.hpp"
#include "host/geo/geojson.hpp"
#include "host/search/decisions.hpp"
#include "host/search/given_rows.hpp"
#include "host/search/keys.hpp"
#include "host/search/sectors.hpp"
#include "host/search/sensors.hpp"
#include "kernels/policies/all.hpp"

namespace sortie::search {
namespace {

/// The width of a sensor that is as good as this one's best throughout, and tells as much in all.
double sweep_width(const SensorModel& sensor) {
  constexpr int kSlices = 256;
  double sum = 0;
  double best = 1e-300;
  for (int slice = 0; slice < kSlices; ++slice) {
    const Rates rates = sensor.at((slice + 0.5) * sensor.range / kSlices);
    sum += rates.detection - rates.false_alarm;
    best = std::max(best, rates.detection - rates.false_alarm);
  }
  return 2 * sensor.range * sum / (best * kSlices);
}

void plan_sweep(const Settings& scenario, const SensorModel& sensor, const RealParams& params,
                PolicyParams& policy) {
  const double reach_squared = std::min<double>(params.search_sensor.footprint.most_squared, 1e12);
  const double speed =
      std::min(params.vehicle.max_speed, std::max(std::floor(std::sqrt(reach_squared)), 1.0) *
                                             (scenario.has("vehicle.max_speed") ? 2 : 1));
  // Lanes close enough that looks a full move apart leave no cell between them.
  const double widest =
      2 * std::floor(std::sqrt(std::max(reach_squared - speed * speed / 4, reach_squared / 2))) + 1;
  policy.spacing = scenario.has("policy.spacing")
                       ? scenario.number("policy.spacing") / params.world.cell_size * (1 + 1e-12)
                       : std::min(std::round(sweep_width(sensor)), widest);
  policy.spacing = std::clamp<double>(policy.spacing, 1, kLongestSide);

  const double aside =
      std::min(std::floor(std::ceil(policy.spacing - 1e-6) / 2),
               std::floor(std::min(params.world.extent.width, params.world.extent.height) / 2.0));
  // Lanes that the user has set too far apart leave gaps anyway.
  const double ahead =
      std::sqrt(aside * aside <= reach_squared ? reach_squared - aside * aside : reach_squared);
  const double on_centres =
      speed < 1 ? 1 / std::ceil(1 / speed) : std::min(std::floor(speed), 2 * std::floor(ahead) + 1);
  policy.stride = std::min(speed, std::max(on_centres, 2 * ahead * (1 - 1e-3)));
}

std::vector<Point> read_path(const Settings& scenario, const Terrain& terrain) {
  const std::string key = "policy.waypoints";
  if (!scenario.has(key))
    throw InputError("{} is missing; give {}", key,
                     std::ranges::find(keys(), key, &Key::name)->domain.description);
  std::vector<Point> path;
  const auto add = [&](double x, double y) {
    try {
      path.push_back(terrain.to_cells({.x = x, .y = y}));
    } catch (const InputError& error) {
      throw InputError("point {} {}", path.size() + 1, error.what());
    }
  };
  if (!scenario[key].is_string() || !is_geojson(scenario.file(key).contents)) {
    for_each_given_row(scenario, key, {{{"easting"}, {"northing"}}, {{"x"}, {"y"}}}, "",
                       [&](const std::vector<double>& row) { add(row[0], row[1]); });
    return path;
  }
  reading(fmt::format("{}: {}", key, scenario.word(key)), [&] {
    const Geometries found = read_geojson(scenario.file(key).contents);
    for (const auto& line :
         found.lines.empty() ? std::vector<std::vector<Vec>>{found.points} : found.lines) {
      for (const Vec& point : line) add(point.x(), point.y());
    }
    if (path.empty()) throw InputError("it holds no line and no point; draw the path as a line");
  });
  return path;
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
                    RealParams& params, Tables& tables) {
  PolicyParams& policy = params.policy;
  const Extent world = params.world.extent;
  const int half_the_world = std::max({world.width, world.height, 2}) / 2;
  const std::vector<Place> moves =
      moves_within(std::clamp<double>(policy.cruise, 1, half_the_world));
  policy.moves = tables.add(moves);
  policy.move_count = static_cast<int>(moves.size());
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
                    const std::array<SensorPair, 2>& sensors, RealParams& params, Tables& tables) {
  PolicyParams& policy = params.policy;
  policy.index = policy_index(scenario);
  policy.cruise = scenario.has("vehicle.max_speed")
                      ? params.vehicle.max_speed
                      : std::max(params.search_sensor.footprint.radius, 1);
  plan_sweep(scenario, sensors[0].assumed, params, policy);
  const Traits traits = Policies::traits(policy.index);
  if (traits.chooses_its_task) plan_lookahead(scenario, sensors, params, tables);
  if (traits.division != Division::kWaypoints) {
    params.sectors = tables.add(
        divide_ground(terrain, params.vehicles, traits.division, params.decision.open_below));
    return;
  }
  std::vector<Point> path = read_path(scenario, terrain);
  params.sectors = tables.add(divide_path(path, params.vehicles, terrain.extent));
  policy.waypoints = tables.add(path);
}

}  // namespace sortie::search
