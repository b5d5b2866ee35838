#include "host/search/prepare.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "host/error.hpp"
#include "host/risk/belief.hpp"
#include "host/search/decisions.hpp"
#include "host/search/layout.hpp"
#include "host/search/policies.hpp"
#include "host/search/sensors.hpp"
#include "kernels/policies/all.hpp"

namespace sortie::search {
namespace {

constexpr int kCurvePoints = 128;
constexpr double kLeastCoarseEntropy = 0x1p-20;  // 256 whole entropy units.
constexpr double kNoLimit = std::numeric_limits<float>::max();

/// The paper's defaults are in cells, and would make a real search look perfect.
void check_real_units(const Settings& scenario, double cell_size) {
  std::vector<std::string> missing;
  for (const char* key : {"search_sensor.range", "search_sensor.peak_accuracy"}) {
    if (!scenario.is_stated(key) && !scenario.has("search_sensor.curve")) missing.emplace_back(key);
  }
  const bool lacks_a_sensor = !missing.empty();
  if (!scenario.has("vehicle.max_speed")) missing.emplace_back("vehicle.max_speed");
  if (cell_size == 1 || missing.empty()) return;
  throw InputError(
      "world.cell_size is {}, so the paper's perfect sensor and unlimited speed do not apply; "
      "state {}{}",
      cell_size, fmt::join(missing, " and "),
      lacks_a_sensor ? " (search_sensor.curve may stand for the sensor)" : "");
}

WorldParams prepare_world(const Settings& scenario, const Terrain& terrain, Contents contents) {
  const double prior = terrain.belief_at(0, 0);
  const double class_prior = scenario.number("world.class_prior");
  const double done_entropy = scenario.number("decision.done_entropy");
  contents.fine_entropy = done_entropy < kLeastCoarseEntropy;
  const LogOdds certainty = magnitude(to_log_odds(prior));
  const float entropy = quick_entropy(certainty);
  int cells = 0;
  terrain.for_each_prior([&](int /*x*/, int /*y*/, int more) { cells += more; });
  if (cells == 0) throw InputError("every cell of the raster is NODATA; check the file");
  return {.extent = terrain.extent,
          .tiles = tiles_of(terrain.extent),
          .cells = cells,
          .cell_size = terrain.cell_size,
          .layout = layout_for(terrain.extent, contents),
          .has_object = Chance(prior),
          .is_f = Chance(class_prior),
          .prior = to_log_odds(prior),
          .class_prior = to_log_odds(class_prior) / kLeastEvidence * kLeastEvidence,
          .prior_doubt = mark::doubt(entropy, certainty < certainty_for(done_entropy)),
          .prior_fine_entropy =
              only_if(contents.fine_entropy,
                      mark::fine_doubt(entropy, certainty < certainty_for(done_entropy)))};
}

CellId start_cell(const Json& start, const Terrain& terrain) try {
  if (start.is_null()) return kNoCell;
  return Place::at(terrain.to_cells({.x = start[0].get<double>(), .y = start[1].get<double>()}))
      .cell();
} catch (const InputError& error) {
  throw InputError("vehicle.start {}", error.what());
}

std::int64_t steps_allowed(const Settings& scenario, Extent extent) {
  if (!scenario.has("vehicle.max_seconds"))
    return static_cast<std::int64_t>(
        scenario.number_or("vehicle.max_steps", 100.0 * extent.cells()));
  const double seconds = scenario.number("vehicle.max_seconds");
  const double steps = seconds / scenario.number("vehicle.step_seconds") * (1 + 1e-14);
  if (steps < 1)
    throw InputError(
        "vehicle.max_seconds is {}; give at least one step, which is vehicle.step_seconds",
        seconds);
  return static_cast<std::int64_t>(
      std::min(steps, scenario.number_or("vehicle.max_steps", kMostSteps)));
}

VehicleParams prepare_vehicle(const Settings& scenario, const Terrain& terrain, Disc footprint) {
  const double step_seconds = scenario.number("vehicle.step_seconds");
  const double max_speed =
      scenario.has("vehicle.max_speed")
          ? scenario.number("vehicle.max_speed") * step_seconds / terrain.cell_size
          : kNoLimit;
  return {.start = start_cell(scenario["vehicle.start"], terrain),
          .travel_gain = scenario.number("vehicle.travel_gain"),
          .max_speed = max_speed,
          .reach = narrowed(footprint, max_speed),
          .max_steps = steps_allowed(scenario, terrain.extent),
          .step_seconds = step_seconds,
          .max_metres = scenario.number_or("vehicle.max_distance", kNoLimit)};
}

/// From step 0 to the cap: every step at first, then in geometric progression.
std::vector<std::int64_t> curve_steps(std::int64_t max_steps) {
  std::vector<std::int64_t> steps{0, 1};
  while (steps.back() < max_steps) {
    const auto last = static_cast<double>(steps.back());
    const auto points_left = static_cast<double>(kCurvePoints - steps.size());
    const double next =
        last * math::exp(math::log(static_cast<double>(max_steps) / last) / points_left);
    steps.push_back(std::clamp<std::int64_t>(std::llround(next), steps.back() + 1, max_steps));
  }
  return steps;
}

void prepare_curves(const Settings& scenario, RealParams& params, Plan& plan) {
  const VehicleParams& vehicle = params.vehicle;
  plan.curve_x = curve_steps(vehicle.max_steps);
  // The curve along distance ends where the longest mission would.
  const Extent extent = params.world.extent;
  const double longest_move =
      std::min(vehicle.max_speed,
               std::ceil(std::sqrt(math::square(extent.width) + math::square(extent.height))));
  const double distance_per_step =
      std::min(params.vehicles * longest_move, vehicle.max_metres / params.world.cell_size /
                                                   static_cast<double>(vehicle.max_steps));
  plan.curve_units.assign(kCurveCount, 1);
  plan.curve_units[static_cast<int>(Curve::kFoundByTime)] = scenario.number("vehicle.step_seconds");
  plan.curve_units[static_cast<int>(Curve::kFoundByDistance)] =
      distance_per_step * params.world.cell_size;

  std::vector<std::int64_t> steps = plan.curve_x;
  steps.push_back(-1);
  params.curves = {
      .points = static_cast<int>(plan.curve_x.size()),
      .steps = plan.tables.add(steps),
      .distance_per_step = distance_per_step * (1 + 1e-12),
      .uncertainty_per_entropy_unit = 1 / (math::kLn2 * kEntropyUnitsPerNat * params.world.cells)};
}

Plan prepare_on(const Settings& scenario, bool is_real) {
  const Terrain terrain(scenario);
  check_real_units(scenario, terrain.cell_size);
  check_entropies(scenario, terrain);
  const std::array sensors{SensorPair(scenario, "search_sensor", terrain.cell_size),
                           SensorPair(scenario, "classify_sensor", terrain.cell_size)};

  Plan plan;
  RealParams params;
  params.vehicles = scenario.whole("vehicle.count");
  params.present_above =
      static_cast<LogOdds>(error_costs(scenario, Task::kSearch).indifference() * kUnitsPerNat);
  params.rule_ignores_prior = scenario["decision.rule"] == "sprt";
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
      params.real_sensors[static_cast<int>(task)] = {
          .is_tabulated = true, .looks = tabulate_looks(pair, terrain.extent, plan.tables)};
    }
  }
  params.world = prepare_world(scenario, terrain,
                               {.classify_gate = params.classify_sensor.gate,
                                .is_real = is_real,
                                .vehicles = params.vehicles,
                                .policy = Policies::traits(policy_index(scenario))});
  params.vehicle = prepare_vehicle(scenario, terrain, params.search_sensor.footprint);
  params.decision = prepare_decision(scenario, params, plan.tables);
  prepare_curves(scenario, params, plan);
  if (!is_real) {
    plan.kernel = Kernel{params};
    return plan;
  }

  for (const Task task : {Task::kSearch, Task::kClassify}) {
    RealSensor& sensor = params.real_sensors[static_cast<int>(task)];
    if (sensor.is_tabulated)
      sensor.rule = tabulate_rule(scenario, sensors[static_cast<int>(task)].assumed, task, params,
                                  plan.tables);
  }
  params.ground = terrain.tabulate(plan.tables);
  prepare_policy(scenario, terrain, sensors, params, plan.tables);
  plan.kernel = RealKernel{params};
  return plan;
}

}  // namespace

Plan prepare(const Settings& scenario) { return prepare_on(scenario, /*is_real=*/false); }
Plan prepare_real(const Settings& scenario) { return prepare_on(scenario, /*is_real=*/true); }

}  // namespace sortie::search
