#include "host/missions/search/prepare.hpp"

#include <algorithm>
#include <cmath>

#include "host/base/error.hpp"
#include "host/missions/risk/belief.hpp"
#include "host/missions/risk/stopping_rule.hpp"
#include "host/missions/search/budget.hpp"
#include "host/missions/search/checks.hpp"
#include "host/missions/search/decisions.hpp"
#include "host/missions/search/keys.hpp"
#include "host/missions/search/layout.hpp"
#include "host/missions/search/policies.hpp"
#include "host/missions/search/sensors.hpp"
#include "kernels/missions/search/general/kernel.hpp"
#include "kernels/missions/search/policies/all.hpp"

namespace sortie::search {
namespace {

constexpr double kLeastCoarseEntropy = 0x1p-20;  // 256 whole entropy units.

LogOdds present_above(const Settings& scenario) {
  return static_cast<LogOdds>(error_costs(scenario, Task::kSearch).indifference() * kUnitsPerNat);
}

WorldParams prepare_world(const Settings& scenario, const Terrain& terrain, Contents contents) {
  const double prior = terrain.belief_at(0, 0);
  const double class_prior = scenario.number("world.class_prior");
  const double done_entropy = scenario.number("decision.done_entropy");
  contents.fine_entropy = done_entropy < kLeastCoarseEntropy;
  const LogOdds certainty = abs(to_log_odds(prior));
  const float entropy = quick_entropy(certainty);
  return {.extent = terrain.extent,
          .tiles = tiles_of(terrain.extent),
          .cells = terrain.domain.cells(),
          .cell_size = terrain.cell_size,
          .layout = layout_for(terrain.extent, contents),
          .has_object = Chance(prior),
          .is_f = Chance(class_prior),
          .prior = to_log_odds(prior),
          .class_prior = to_log_odds(class_prior) / kLeastEvidence * kLeastEvidence,
          .presumes_objects = to_log_odds(terrain.highest_belief) > present_above(scenario),
          .prior_entropy_bits =
              cell_flags::entropy_bits(entropy, certainty < certainty_for(done_entropy)),
          .prior_fine_entropy = only_if(
              contents.fine_entropy,
              cell_flags::fine_entropy_bits(entropy, certainty < certainty_for(done_entropy)))};
}

VehicleParams prepare_vehicle(const Settings& scenario, const Terrain& terrain,
                              const Budget& budget, const SensorModel& sensor) {
  const double step_seconds = scenario.number("vehicle.step_seconds");
  const double move = budget.max_move;
  const auto reach_squared = [&](double cells) {
    return narrowed(footprint_of(sensor), cells).most_squared;
  };
  VehicleParams vehicle{.start = terrain.start_cell(scenario),
                        .travel_gain = scenario.number("vehicle.travel_gain"),
                        .max_speed = move,
                        .reach_squared = {.down = reach_squared(move)},
                        .max_steps = budget.max_steps,
                        .step_seconds = step_seconds,
                        .max_metres = budget.max_metres};
  // In the paper's own units the speed is a set of hops between cells, which needs at least one.
  const bool hops =
      terrain.cell_size == 1 && step_seconds == 1 && !sensor.is_measured() && move >= 1;
  if (!hops && std::abs(move - std::round(move)) > 1e-12 * move) {
    vehicle.reach_squared = by_rounded_move(move, reach_squared);
    vehicle.moves_between_cells = true;
  }
  return vehicle;
}

CurveParams prepare_curves(const Budget& budget, int cells, Tables& tables) {
  std::vector<std::int64_t> steps = curve_steps(budget.max_steps);
  const auto points = static_cast<int>(steps.size());
  steps.push_back(-1);
  return {.points = points,
          .steps = tables.add(steps),
          .distance_per_step = budget.cells_per_step * (1 + 1e-12),
          .uncertainty_per_entropy_unit = 1 / (math::kLn2 * kEntropyUnitsPerNat * cells)};
}

/// A vehicle stays in the world, where every cell has a corner half a diagonal away or more.
double standoff_in(Extent world, const SensorModel& sensor, const Settings& scenario, Task task) {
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
  return sensor.standoff(farthest);
}

Plan prepare_on(const Settings& scenario, bool is_real) {
  const auto shared_terrain = Terrain::of(scenario);
  const Terrain& terrain = *shared_terrain;
  check_units(scenario, terrain);
  check_entropies(scenario, terrain);
  const std::array sensors{SensorPair(scenario, "search_sensor", terrain.cell_size),
                           SensorPair(scenario, "classify_sensor", terrain.cell_size)};
  if (terrain.cell_size != 1) check_cell_size(sensors[0].truth, terrain.cell_size);
  if (sweeps().holds(scenario)) check_spacing(scenario, terrain.cell_size);
  const Budget budget(scenario, terrain);

  Plan plan;
  GeneralParams params;
  params.vehicles = scenario.whole("vehicle.count");
  params.present_above = present_above(scenario);
  params.rule_ignores_prior = StoppingRule(scenario, "decision.").is_walds();
  is_real = is_real || !terrain.is_the_papers() || params.vehicles > 1 ||
            policy_index(scenario) != Policies::kPapers || scenario.has("vehicle.max_distance");
  for (const Task task : {Task::kSearch, Task::kClassify}) {
    const SensorPair& pair = sensors[static_cast<int>(task)];
    SensorParams& sensor = task == Task::kSearch ? params.search_sensor : params.classify_sensor;
    sensor = outline_sensor(pair.assumed, scenario.number("decision.gate"));
    if (follows_the_paper(scenario, pair, task)) {
      add_stencil(sensor, pair.truth, terrain.extent, plan.tables);
    } else {
      is_real = true;
      params.general_sensors[static_cast<int>(task)] = {
          .is_tabulated = true,
          .looks = tabulate_looks(pair, terrain.extent, plan.tables),
          .standoff = standoff_in(terrain.extent, pair.assumed, scenario, task)};
    }
  }
  params.world = prepare_world(scenario, terrain,
                               {.classify_gate = params.classify_sensor.gate,
                                .is_real = is_real,
                                .vehicles = params.vehicles,
                                .policy = Policies::traits(policy_index(scenario))});
  params.vehicle = prepare_vehicle(scenario, terrain, budget, sensors[0].assumed);
  params.decision = prepare_decision(scenario, params, plan.tables);
  params.curves = prepare_curves(budget, params.world.cells, plan.tables);
  if (!is_real) {
    plan.kernel = Kernel{params};
    return plan;
  }

  for (const Task task : {Task::kSearch, Task::kClassify}) {
    GeneralSensor& sensor = params.general_sensors[static_cast<int>(task)];
    if (sensor.is_tabulated)
      sensor.rule = tabulate_rule(scenario, sensors[static_cast<int>(task)].assumed, task, params,
                                  plan.tables);
  }
  params.ground = terrain.tabulate(plan.shared);
  prepare_policy(scenario, terrain, sensors, params, plan.tables);
  plan.kernel = GeneralKernel{params};
  return plan;
}

}  // namespace

Plan prepare(const Settings& scenario) { return prepare_on(scenario, /*is_real=*/false); }
Plan prepare_real(const Settings& scenario) { return prepare_on(scenario, /*is_real=*/true); }

}  // namespace sortie::search
