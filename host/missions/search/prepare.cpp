#include "host/missions/search/prepare.hpp"

#include <algorithm>
#include <cmath>

#include "host/base/error.hpp"
#include "host/missions/risk/belief.hpp"
#include "host/missions/search/budget.hpp"
#include "host/missions/search/checks.hpp"
#include "host/missions/search/decisions.hpp"
#include "host/missions/search/keys.hpp"
#include "host/missions/search/layout.hpp"
#include "host/missions/search/policies.hpp"
#include "host/missions/search/sensors.hpp"
#include "host/missions/search/steered.hpp"
#include "host/missions/search/stencil.hpp"
#include "kernels/missions/search/kernel.hpp"
#include "kernels/missions/search/policies/all.hpp"

namespace sortie::search {
namespace {

Length length_at_least(double cells) {
  return static_cast<Length>(std::min(std::ceil(cells * kLengthUnits), 0x1p62));
}

WorldParams prepare_world(const Settings& scenario, const Terrain& terrain, const Params& params,
                          BeliefUnits units, SharedTables& shared) {
  constexpr int kMostTilesWhenSmall = 32;
  const double class_prior = scenario.number("world.class_prior");
  const Box blocks = blocks_under(terrain.extent.box());
  const bool is_small = tiles_under(terrain.extent.box()).area() <= kMostTilesWhenSmall;
  const std::int32_t prior = units.nearest(to_log_odds(terrain.belief_at(0, 0)));
  return {.extent = terrain.extent,
          .blocks = {.width = blocks.width(), .height = blocks.height()},
          .cells = terrain.domain.cells(),
          .cell_size = terrain.cell_size,
          .layout = layout_for(params, terrain.extent, units),
          .ground = terrain.tabulate(shared),
          .is_f_below = threshold_for(class_prior),
          .class_prior = units.nearest(to_log_odds(class_prior)),
          .presumes_objects =
              units.nearest(to_log_odds(terrain.highest_belief)) > params.decision.present_above,
          .is_small = is_small,
          .starts_lazily = terrain.is_uniform() && !is_small && !params.policy.traits.notices_looks,
          .prior = prior,
          .prior_entropy = units.entropy_of(prior)};
}

VehicleParams prepare_vehicle(const Settings& scenario, const Terrain& terrain,
                              const Budget& budget, const SensorModel& sensor) {
  const double step_seconds = scenario.number("vehicle.step_seconds");
  const double move = budget.max_move;
  const Disc footprint = footprint_of(sensor);
  const auto reach_squared = [&](double cells) { return narrowed(footprint, cells).most_squared; };
  VehicleParams vehicle{.count = scenario.whole("vehicle.count"),
                        .start = terrain.start_cell(scenario),
                        .travel_gain = static_cast<float>(scenario.number("vehicle.travel_gain")),
                        .max_speed = rounded_down(std::min(move, 1e30)),
                        .reach_squared = {.down = reach_squared(move)},
                        // It looks further only when nothing is open within one move.
                        .close_radius = std::min(narrowed(footprint, move).radius + 3, kBlockSide),
                        .max_steps = budget.max_steps,
                        .step_seconds = step_seconds,
                        .max_metres = budget.max_metres,
                        .max_distance = length_at_least(budget.max_metres / terrain.cell_size)};
  // In the paper's own units the speed is a set of hops between cells, which needs at least one.
  const bool hops =
      terrain.cell_size == 1 && step_seconds == 1 && !sensor.is_measured() && move >= 1;
  if (!hops && std::abs(move - std::round(move)) > 1e-12 * move) {
    vehicle.reach_squared = by_rounded_move(move, reach_squared);
    vehicle.moves_between_cells = true;
  }
  return vehicle;
}

/// A vehicle stays in the world, where every cell has a corner half a diagonal away or more.
float standoff_in(Extent world, const SensorModel& sensor, const Settings& scenario, Task task) {
  const double farthest =
      distance_between({}, centre_of(cell_id(world.width - 1, world.height - 1))) / 2;
  const bool chases_cells = scenario["policy.name"] != "waypoints" &&
                            (task == Task::kSearch || scenario["decision.classify"] == true);
  if (chases_cells &&
      sensor.peak_contrast(farthest) <= sensor.peak_contrast(sensor.range) / kBlindDivisor) {
    throw InputError(
        "{}_sensor.curve is blind at every range up to half of the world's diagonal, so some cells "
        "could never be seen; give a larger world, with NODATA around the area",
        task == Task::kSearch ? "search" : "classify");
  }
  return static_cast<float>(sensor.standoff(farthest));
}

}  // namespace

CurveParams tabulate_curves(std::vector<std::int64_t> points, double cells_per_point,
                            Tables& tables) {
  std::vector<Length> distances(points.size());
  std::ranges::transform(points, distances.begin(), [&](std::int64_t point) {
    return length_at_least(static_cast<double>(point) * cells_per_point * (1 + 1e-12));
  });
  const auto count = static_cast<int>(points.size());
  points.push_back(INT64_MAX);
  distances.push_back(INT64_MAX);
  return {.points = count, .steps = tables.add(points), .distances = tables.add(distances)};
}

Plan prepare_with(const Settings& scenario, std::optional<BeliefUnits> chosen) {
  const auto shared_terrain = Terrain::of(scenario);
  const Terrain& terrain = *shared_terrain;
  check_units(scenario, terrain);
  check_entropies(scenario, terrain);
  const std::array sensors{SensorPair(scenario, "search_sensor", terrain.cell_size),
                           SensorPair(scenario, "classify_sensor", terrain.cell_size)};
  if (terrain.cell_size != 1) check_cell_size(sensors[0].truth, terrain.cell_size);
  if (sweeps().holds(scenario)) check_spacing(scenario, terrain.cell_size);
  const Budget budget(scenario, terrain);
  const BeliefUnits units =
      chosen ? *chosen : BeliefUnits::for_scenario(scenario, terrain, sensors);
  std::vector tasks{Task::kSearch, Task::kClassify};
  if (scenario["decision.classify"] == false) tasks.pop_back();

  Plan plan;
  Params params;
  const auto sensor_for = [&](Task task) -> SensorParams& {
    return task == Task::kSearch ? params.search_sensor : params.classify_sensor;
  };
  for (const Task task : tasks) {
    const SensorPair& pair = sensors[static_cast<int>(task)];
    SensorParams& sensor = sensor_for(task) =
        outline_sensor(pair.assumed, scenario.number("decision.gate"));
    sensor.follows_the_paper = follows_the_paper(scenario, pair, task);
    sensor.standoff = standoff_in(terrain.extent, pair.assumed, scenario, task);
    sensor.standoff_slack = 4e-4F * sensor.standoff * (1 + sensor.standoff);
    tabulate_looks(pair, terrain.extent, units, sensor, plan.tables);
  }
  params.vehicle = prepare_vehicle(scenario, terrain, budget, sensors[0].assumed);
  add_stencil(params, terrain.extent, units, plan.tables);
  params.decision = prepare_decision(scenario, params, terrain.domain.cells(), units, plan.tables);
  choose_policy(scenario, params.policy);
  params.world = prepare_world(scenario, terrain, params, units, plan.shared);
  params.patches = tabulate_patches(params, plan.tables);
  params.curves =
      tabulate_curves(curve_steps(budget.max_steps), budget.cells_per_step, plan.tables);
  params.curves.uncertainty_per_entropy_unit =
      static_cast<float>(1 / (math::kLn2 * kEntropyUnitsPerNat * params.world.cells));
  for (const Task task : tasks) {
    if (!sensor_for(task).follows_the_paper)
      sensor_for(task).rule = tabulate_rule(scenario, sensors[static_cast<int>(task)].assumed, task,
                                            params, plan.tables);
    tabulate_rule_by_square(params, task, units, sensor_for(task), plan.tables);
  }
  prepare_policy(scenario, terrain, sensors, params, plan.tables);
  plan.kernel = units.is_coarse() ? AnyKernel(Kernel<CoarseBelief>{params})
                                  : AnyKernel(Kernel<LogOdds>{params});
  if (const Planner* planner = scenario.planner())
    steer_by(*planner, first_centre_of(scenario), plan);
  return plan;
}

Plan prepare(const Settings& scenario) { return prepare_with(scenario, std::nullopt); }

}  // namespace sortie::search
