#include "host/guided/prepare.hpp"

#include <cmath>
#include <numeric>

#include "host/error.hpp"
#include "host/minefield/prepare.hpp"
#include "host/mission/kind.hpp"
#include "host/search/keys.hpp"
#include "host/search/prepare.hpp"
#include "kernels/guided/mission.hpp"

namespace sortie::guided {
namespace {

constexpr int kMostMines = 5000;  // With as many false finds, that is what the blind fit takes.

/// Evenly spaced, up to the budget or a sweep of the largest area.
void prepare_curve(const Settings& scenario, search::RealParams& params, Plan& plan) {
  constexpr int kPoints = 200;
  const double cell = params.world.cell_size;
  const double step =
      scenario.has("vehicle.max_distance")
          ? scenario.number("vehicle.max_distance") / (kPoints - 1)
          : std::ceil(params.world.cells * cell / params.policy.spacing / 4 / kPoints);
  plan.curve_x.resize(kPoints);
  std::iota(plan.curve_x.begin(), plan.curve_x.end(), 0);
  plan.curve_units = {step};
  params.curves = {.points = kPoints,
                   .steps = plan.tables.add(plan.curve_x),
                   .distance_per_step = step / cell * (1 + 1e-12)};
}

}  // namespace

Settings search_scenario(const Settings& scenario, int side) {
  const bool has_range = scenario.has("search_sensor.range");
  if (has_range != scenario.has("search_sensor.peak_accuracy") ||
      (!has_range && !scenario.has("search_sensor.curve")))
    throw InputError("search_sensor needs both range and peak_accuracy, or a curve; give either");
  Settings search = scenario.as(search::keys());
  if (has_range) search.set("search_sensor.curve", nullptr);
  search.set("", {{"world", {{"width", side}, {"height", side}, {"truth", 0}}},
                  {"decision", {{"gate", 0}, {"classify", false}}},
                  {"classify_sensor.range", scenario.number("world.cell_size") / 2},
                  {"policy.name", "lawnmower"}});
  return search;
}

Plan prepare(const Settings& scenario) {
  Settings field_scenario = scenario.as(mission_kind("minefield").keys);
  field_scenario.set("fit.blind", true);
  const auto field = std::get<minefield::Kernel>(minefield::prepare(field_scenario).kernel);
  if (field.most_mines > kMostMines)
    throw InputError("pattern.rows and pattern.columns give up to {} mines; give at most {}",
                     field.most_mines, kMostMines);
  const double metres = minefield::longest_side(field.scenario);
  const double side = std::ceil(metres / scenario.number("world.cell_size")) + 2;
  if (side > search::kLongestSide) {
    throw InputError(
        "world.cell_size is {}, and the area may be {:.0f} m across; give at least {:.2g}, or a "
        "smaller field",
        scenario.number("world.cell_size"), metres, 1.1 * metres / search::kLongestSide);
  }

  Plan plan = search::prepare(search_scenario(scenario, static_cast<int>(side)));
  Kernel kernel{.search = std::get<search::RealKernel>(plan.kernel).params,
                .field = field.scenario,
                .capacity = field.capacity,
                .most_mines = field.most_mines,
                .scattered_fraction = scenario.number("pattern.scattered_fraction"),
                .is_guided = scenario["policy.name"] == "guided",
                .sweeps_once = !scenario.has("vehicle.max_distance")};
  kernel.capacity.points = 2 * field.most_mines + 32;
  kernel.capacity.spare_rows = 2;
  prepare_curve(scenario, kernel.search, plan);
  kernel.workspace_bytes = bytes_for<MissionMemory>(kernel);
  plan.kernel = kernel;
  return plan;
}

}  // namespace sortie::guided
