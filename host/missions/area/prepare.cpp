#include "host/missions/area/prepare.hpp"

#include <algorithm>
#include <ranges>

#include "host/base/error.hpp"
#include "host/missions/area/search.hpp"
#include "host/missions/area/setting/choices.hpp"
#include "host/missions/area/setting/shapes.hpp"
#include "kernels/missions/area/kernel.hpp"

namespace sortie::area {
namespace {

struct Extent {
  double seconds, distance;
};

/// Where the curves end. For planned routes it is the budget, so that stored results need no
/// planner.
Extent extent_of(const Settings& scenario) {
  if (is_planned(scenario)) {
    const double each = budget_of(scenario, scenario.whole("vehicle.count"));
    return {.seconds = each / scenario.number("vehicle.speed"),
            .distance = each * scenario.whole("vehicle.count")};
  }
  const auto search = Search::of(scenario);
  return {.seconds = search->seconds(), .distance = search->distance()};
}

/// Whether some route ends before the curves do.
bool curves_differ(const Search& search, Extent extent) {
  constexpr double kRounding = 1e-9;
  const double longest = search.seconds() * search.setting.fleet.speed;
  return std::ranges::any_of(
             search.lines,
             [&](const Line& line) { return line.cost() < (1 - kRounding) * longest; }) ||
         extent.distance > (1 + kRounding) * extent.seconds * search.setting.fleet.speed *
                               static_cast<double>(search.lines.size());
}

double mean_objects(const Settings& scenario) {
  return scenario.number_or("objects.expected", scenario.number("objects.count"));
}

Choices tabulate_false_contacts(const Settings& scenario, double swept_km2, Tables& tables) {
  constexpr double kMost = 1e8;
  const double mean = scenario.number("sensor.false_contacts") * swept_km2;
  if (mean > kMost)
    throw InputError(
        "sensor.false_contacts gives {:.3g} in a mission, and the limit is {:g}; give the number "
        "on one km²",
        mean, kMost);
  return tabulate_poisson(mean, tables);
}

}  // namespace

Plan prepare(const Settings& scenario) {
  constexpr int kMostTabulatedErrors = 256;
  const auto shared = Search::of(scenario);
  const Search& search = *shared;
  const Setting& setting = search.setting;
  TabulatedSearch tabulated = tabulate_search(setting, search.lines);
  Tables& tables = tabulated.tables;
  const Routes& routes = tabulated.scenario.routes;
  const double looking = tabulated.seconds_looking * setting.fleet.speed;
  const Extent extent = extent_of(scenario);
  const double passes =
      mean_objects(scenario) *
      std::min<double>(routes.draws, 2 * setting.curve.reach() / setting.curve.half_width());

  Kernel kernel{
      .scenario = tabulated.scenario,
      .objects = scenario.has("objects.expected")
                     ? tabulate_poisson(mean_objects(scenario), tables)
                     : tabulate_constant(scenario.whole("objects.count"), tables),
      .false_contacts =
          tabulate_false_contacts(scenario, setting.curve.sweep_width() * looking / 1e6, tables),
      .has_single_objects =
          !scenario.has("objects.expected") && scenario.whole("objects.count") == 1,
      .tabulates_errors =
          routes.error > 0 && routes.draws <= kMostTabulatedErrors && routes.draws <= 4 * passes,
      .curves_differ = curves_differ(search, extent),
      .points_per_second = static_cast<float>((kCurvePoints - 1) / extent.seconds),
      .points_per_vehicle_second =
          static_cast<float>((kCurvePoints - 1) * setting.fleet.speed / extent.distance),
      .seconds = search.seconds(),
      .distance = search.distance(),
      .seconds_per_contact = scenario.number("sensor.inspection_seconds") / setting.fleet.count,
      .success_bound = search.success_bound};
  kernel.workspace_bytes = bytes_for<MissionMemory>(kernel);
  return {.kernel = kernel, .tables = std::move(tables), .shared = tabulated.shared};
}

void narrow_ranges(const Settings& scenario, MetricRanges& ranges) {
  using enum Metric;
  const bool is_poisson = scenario.has("objects.expected");
  const double most = is_poisson ? most_of_poisson(mean_objects(scenario)) : mean_objects(scenario);
  ranges.set(kObjects, is_poisson ? 0 : most, most);
  for (const Metric metric : {kFound, kMissed}) ranges.set(metric, 0, most);
  if (scenario.number("sensor.false_contacts") == 0) ranges.set(kFalseContacts, 0, 0);
  const auto [seconds, distance] = extent_of(scenario);
  for (const Metric metric : {kSecondsToFind, kSecondsToAll}) ranges.set(metric, 0, seconds);
  ranges.set(kDistance, is_planned(scenario) ? 0 : distance, distance);
  if (scenario.number("sensor.inspection_seconds") == 0)
    ranges.set(kSeconds, is_planned(scenario) ? 0 : seconds, seconds);
}

CurveAxes curve_axes(const Settings& scenario, int /*model_version*/) {
  const auto [seconds, distance] = extent_of(scenario);
  return {.points = std::vector<std::int64_t>(std::from_range, std::views::iota(0, kCurvePoints)),
          .units = {seconds / (kCurvePoints - 1), distance / (kCurvePoints - 1)}};
}

}  // namespace sortie::area
