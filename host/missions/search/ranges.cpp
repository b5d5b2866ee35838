#include "host/missions/search/ranges.hpp"

#include <algorithm>
#include <cmath>

#include "host/missions/risk/belief.hpp"
#include "host/missions/search/budget.hpp"
#include "host/missions/search/decisions.hpp"
#include "host/missions/search/sensors.hpp"
#include "host/missions/search/waypoints.hpp"
#include "kernels/core/special.hpp"

namespace sortie::search {
namespace {

/// Cells hold objects independently, so by Bernstein's inequality a world has more than this many
/// with a chance below e^-50. That is 2e-22: no study will ever draw such a world.
double most_objects(const Terrain& terrain) {
  constexpr double kNats = 50;
  const double mean = terrain.expected_objects;
  const double above = kNats / 3 + std::sqrt(kNats * kNats / 9 + 2 * kNats * mean);
  return mean == 0 ? 0 : std::min<double>(std::ceil(mean + above), terrain.domain.cells());
}

void narrow_errors(const Settings& scenario, const Terrain& terrain, const SensorPair& sensor,
                   MetricRanges& ranges) {
  using enum Metric;
  const double cells = terrain.domain.cells();
  const double objects = most_objects(terrain);
  for (const Metric metric : {kObjects, kMisses, kMisclassified, kPeakMisses})
    ranges.set(metric, 0, objects);
  if (terrain.expected_objects == cells) ranges.set(kObjects, cells, cells);

  // A cell is declared present above this belief. Under a model that is right, the beliefs add up
  // to an expectation of the objects, which obeys the same inequality as their number.
  const double threshold = probability_at(error_costs(scenario, Task::kSearch).indifference());
  const bool is_right = terrain.prior == terrain.truth && sensor.truth == sensor.assumed;
  const double beliefs = is_right && objects > 0 ? objects : cells;
  const auto has_no_pfa = [](const auto& row) { return row.second.false_alarm == 0; };
  const bool never_alarms = sensor.truth.is_measured() &&
                            std::ranges::all_of(sensor.truth.curve, has_no_pfa) &&
                            terrain.highest_belief < threshold;
  const double declared = std::min(std::ceil(beliefs / threshold), cells);
  ranges.set(kFalseAlarms, 0, never_alarms ? 0 : declared);
  ranges.set(kPeakFalseAlarms, 0, never_alarms ? 0 : cells);
  ranges.set(kExpectedMisses, 0, beliefs);
  ranges.set(kExpectedFalseAlarms, 0, declared);
  ranges.set(kMaxEntropy, 0, 0.69315);  // ln 2, with room for rounding.
}

void narrow_effort(const Settings& scenario, const Terrain& terrain, const SensorPair& sensor,
                   MetricRanges& ranges) {
  using enum Metric;
  const Budget budget(scenario, terrain);
  const bool classifies = scenario["decision.classify"] == true;
  auto steps = static_cast<double>(budget.max_steps);
  double metres = std::min(steps * budget.cells_per_step * terrain.cell_size, budget.max_metres);
  if (scenario["policy.name"] == "waypoints") {
    double cells = 0;
    double moves = 0;
    for (const Path& path : waypoint_paths(scenario, terrain)) {
      cells += length_of(path);
      moves = std::max(moves, budget.max_move < Budget::kNoLimit
                                  ? std::ceil(length_of(path) / budget.max_move)
                                  : static_cast<double>(path.size() - 1));
    }
    metres = std::min(metres, cells * terrain.cell_size);
    if (!classifies) steps = std::min(steps, 1 + moves);
  }
  const double turns = steps * scenario.whole("vehicle.count");
  const double footprint = math::square(2.0 * footprint_of(sensor.assumed).radius + 2);
  ranges.set(kSteps, 0, steps);
  ranges.set(kSeconds, 0, steps * scenario.number("vehicle.step_seconds"));
  ranges.set(kSearchSteps, 0, turns);
  ranges.set(kClassifySteps, 0, classifies && terrain.highest_belief > 0 ? turns : 0);
  ranges.set(kDistance, 0, metres);
  ranges.set(kObservations, 0, turns * std::min<double>(footprint, terrain.domain.cells()));
}

}  // namespace

void narrow_ranges(const Settings& scenario, MetricRanges& ranges) {
  const auto terrain = Terrain::of(scenario);
  const SensorPair sensor(scenario, "search_sensor", terrain->cell_size);
  narrow_errors(scenario, *terrain, sensor, ranges);
  narrow_effort(scenario, *terrain, sensor, ranges);
}

/// Finding an object, or classifying one, can take any time up to the budget. A sample tells how
/// much only once several of its missions have done so.
double unseen_effort(const MetricInfo& /*metric*/, const MetricRanges& ranges,
                     std::span<const Extremes> sample) {
  for (const Metric cause : {Metric::kObjects, Metric::kClassifySteps}) {
    const auto column = static_cast<std::size_t>(cause);
    if (ranges[column].high > 0 && sample[column].highest.places.back().score <= 0)
      return MetricRange::kNoLimit;
  }
  return 0;
}

}  // namespace sortie::search
