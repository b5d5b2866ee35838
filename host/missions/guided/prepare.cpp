#include "host/missions/guided/prepare.hpp"

#include <cmath>
#include <numeric>

#include "host/base/error.hpp"
#include "host/missions/minefield/keys.hpp"
#include "host/missions/minefield/prepare.hpp"
#include "host/missions/search/checks.hpp"
#include "host/missions/search/keys.hpp"
#include "host/missions/search/prepare.hpp"
#include "host/missions/search/sweep_route.hpp"
#include "host/model/kind.hpp"
#include "kernels/missions/guided/mission.hpp"
#include "kernels/missions/minefield/kernel.hpp"

namespace sortie::guided {
namespace {

/// The cells along each side of a grid that holds the largest area.
double grid_side(const Settings& scenario, const minefield::Scenario& field) {
  return std::ceil(minefield::longest_side(field) / scenario.number("world.cell_size")) + 2;
}

Settings field_scenario(const Settings& scenario) {
  Settings field = scenario.as(mission_kind("minefield").keys);
  field.set("fit.blind", true);
  return field;
}

search::SweepRules sweep_rules(const Settings& scenario) {
  const Settings search = search_scenario(scenario, 1);
  const double cell = scenario.number("world.cell_size");
  return {search, search::SensorPair(search, "search_sensor", cell).assumed, cell};
}

/// Were the prior above the threshold, every mine would count as found before any look.
void check_prior(const Settings& scenario) {
  const double miss = scenario.number("decision.miss_cost");
  const double false_alarm = scenario.number("decision.false_alarm_cost");
  const double prior =
      scenario.number("world.prior") * (1 - scenario.number("world.undetectable_fraction"));
  if (prior * miss < (1 - prior) * false_alarm) return;
  throw InputError(
      "decision.miss_cost is {}, so with a world.prior of {} every cell would be declared a mine "
      "before any look; give a miss_cost below {:.6g}, or a lower prior",
      miss, scenario.number("world.prior"), false_alarm * (1 - prior) / prior);
}

}  // namespace

CurveAxes curve_axes(const Settings& scenario, int model_version) {
  constexpr int kEvenPoints = 200;
  CurveAxes axes{.points = std::vector<std::int64_t>(kEvenPoints)};
  std::ranges::iota(axes.points, 0);
  if (scenario.has("vehicle.max_distance")) {
    axes.units = {scenario.number("vehicle.max_distance") / (kEvenPoints - 1)};
    return axes;
  }
  // A field fills about a quarter of the grid for the largest area, at any heading.
  const double cells =
      math::square(grid_side(scenario, minefield::read_scenario(field_scenario(scenario))));
  const double sweep =
      cells * scenario.number("world.cell_size") / sweep_rules(scenario).spacing_for(true) / 4;
  axes.units = {std::ceil(sweep / kEvenPoints)};
  if (model_version == 1) return axes;  // Its stored curves end here.

  // Nothing limits the detours, so more points go on, 10% apart, to 10,000 times as far.
  axes.first_spare = kEvenPoints;
  while (axes.points.back() < 10'000 * kEvenPoints)
    axes.points.push_back(axes.points.back() * 11 / 10);
  return axes;
}

void narrow_ranges(const Settings& scenario, MetricRanges& ranges) {
  using enum Metric;
  const minefield::Scenario field = minefield::read_scenario(field_scenario(scenario));
  const double mines =
      field[minefield::Setting::kRows].high * field[minefield::Setting::kColumns].high;
  for (const Metric metric : {kObjects, kMisses, kSurveyMisses}) ranges.set(metric, 0, mines);
  for (const Metric metric : {kFalseAlarms, kExpectedMisses, kExpectedFalseAlarms, kSurveyFinds})
    ranges.set(metric, 0, math::square(grid_side(scenario, field)));
  for (const Metric metric : {kDistanceTo50, kDistanceTo90, kDistanceTo95, kDistance})
    ranges.set(metric, 0, scenario.number_or("vehicle.max_distance", MetricRange::kNoLimit));
  if (scenario["policy.name"] != "guided") ranges.set(kFits, 0, 0);
}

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
                  {"policy.name", "lawnmower"},
                  {"vehicle.max_steps", kMostSteps}});
  return search;
}

Plan prepare(const Settings& scenario) {
  const auto field = minefield::prepare(field_scenario(scenario)).kernel.get<minefield::Kernel>();
  const double cell = scenario.number("world.cell_size");
  const double metres = minefield::longest_side(field.scenario);
  const double side = grid_side(scenario, field.scenario);
  if (side > search::kLongestSide) {
    throw InputError(
        "world.cell_size is {}, and the area may be {:.0f} m across; give at least {:.2g}, or a "
        "smaller field",
        cell, metres, 1.1 * metres / search::kLongestSide);
  }

  const Settings search = search_scenario(scenario, static_cast<int>(side));
  search::check_cell_size(search::SensorPair(search, "search_sensor", cell).truth, cell);
  check_prior(scenario);
  Plan plan = search::prepare_with(search, search::BeliefUnits(/*is_coarse=*/false));
  Kernel kernel{.search = plan.kernel.get<search::Kernel<LogOdds>>().params,
                .field = field.scenario,
                .capacity = field.capacity,
                .most_mines = field.most_mines,
                .scattered_fraction = scenario.number("pattern.scattered_fraction"),
                .is_guided = scenario["policy.name"] == "guided",
                .sweeps_once = !scenario.has("vehicle.max_distance")};
  constexpr int kSpareFinds = 32;  // Room for false alarms, besides one for each mine.
  kernel.capacity.points = 2 * field.most_mines + kSpareFinds;
  kernel.capacity.spare_rows = 2;
  const search::SweepRules rules = sweep_rules(scenario);
  kernel.lane_spacing = rules.spacing_for(true);
  kernel.stride = static_cast<float>(rules.stride_for(
      {.heading = {.x = 1}, .spacing = kernel.lane_spacing, .over_centres = true}, side));
  const CurveAxes axes = curve_axes(scenario, kModelVersion);
  kernel.search.curves =
      search::tabulate_curves(axes.points, axes.units.front() / cell, plan.tables);
  kernel.search.world.starts_lazily = false;  // The mines are buried all over it.
  kernel.workspace_bytes = bytes_for<MissionMemory>(kernel);
  plan.kernel = kernel;
  return plan;
}

}  // namespace sortie::guided
