#include "host/missions/search/budget.hpp"

#include "host/base/error.hpp"
#include "host/missions/search/waypoints.hpp"
#include "kernels/core/special.hpp"

namespace sortie::search {
namespace {

constexpr int kCurvePoints = 128;
constexpr double kStepsPerCell = 100;  // The paper's mission takes about one.

/// The default cap is there for a mission that would never end. So it leaves room for a slow
/// vehicle, and for all the distance that the study itself allows or lays out.
double default_steps(const Settings& scenario, const Terrain& terrain, double max_move) {
  constexpr double kMostForSlowness = 1e7;  // A few seconds, for one that hardly moves at all.
  const double move = std::min(max_move, 1.0);
  const double usual = kStepsPerCell * terrain.extent.cells();
  double cells = scenario.number_or("vehicle.max_distance", 0) / terrain.cell_size;
  if (scenario["policy.name"] == "waypoints") {
    cells = 0;
    for (const Path& path : waypoint_paths(scenario, terrain)) cells += length_of(path);
  }
  return std::min<double>(
      std::ceil(std::max(usual, std::min(usual / move, kMostForSlowness)) + cells / move),
      kMostSteps);
}

double steps_allowed(const Settings& scenario, const Terrain& terrain, double max_move,
                     int model_version) {
  if (!scenario.has("vehicle.max_seconds")) {
    if (scenario.has("vehicle.max_steps")) return scenario.number("vehicle.max_steps");
    // The stored curves of model 1 were sampled up to its own default.
    return model_version == 1 ? kStepsPerCell * terrain.extent.cells()
                              : default_steps(scenario, terrain, max_move);
  }
  const double seconds = scenario.number("vehicle.max_seconds");
  const double steps = seconds / scenario.number("vehicle.step_seconds") * (1 + 1e-14);
  if (steps < 1)
    throw InputError(
        "vehicle.max_seconds is {}; give at least one step, which is vehicle.step_seconds",
        seconds);
  return std::min(steps, scenario.number_or("vehicle.max_steps", kMostSteps));
}

}  // namespace

Budget::Budget(const Settings& scenario, const Terrain& terrain, int model_version)
    : max_move(scenario.has("vehicle.max_speed")
                   ? scenario.number("vehicle.max_speed") *
                         scenario.number("vehicle.step_seconds") / terrain.cell_size
                   : kNoLimit),
      max_metres(scenario.number_or("vehicle.max_distance", kNoLimit)),
      max_steps(
          static_cast<std::int64_t>(steps_allowed(scenario, terrain, max_move, model_version))) {
  const double across = std::ceil(
      std::sqrt(math::square(terrain.extent.width) + math::square(terrain.extent.height)));
  // A move along waypoints may have bends, and so be longer than the world is across.
  const bool may_bend =
      model_version > 1 && scenario["policy.name"] == "waypoints" && max_move < kNoLimit;
  cells_per_step =
      std::min(scenario.whole("vehicle.count") * (may_bend ? max_move : std::min(max_move, across)),
               max_metres / terrain.cell_size / static_cast<double>(max_steps));
}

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

CurveAxes curve_axes(const Settings& scenario, int model_version) {
  const auto terrain = Terrain::of(scenario);
  const Budget budget(scenario, *terrain, model_version);
  CurveAxes axes{.points = curve_steps(budget.max_steps), .units = std::vector(kCurveCount, 1.0)};
  axes.units[static_cast<int>(Curve::kFoundByTime)] = scenario.number("vehicle.step_seconds");
  axes.units[static_cast<int>(Curve::kFoundByDistance)] =
      budget.cells_per_step * terrain->cell_size;
  return axes;
}

}  // namespace sortie::search
