#pragma once

#include <cstdint>

#include "kernels/missions/search/curves.hpp"
#include "kernels/missions/search/score.hpp"

namespace sortie::search {

enum class Metric : std::uint8_t {
  kObjects,
  kSteps,
  kSearchSteps,
  kClassifySteps,
  kSeconds,
  kDistance,
  kObservations,
  kCompleted,
  kMisses,
  kFalseAlarms,
  kMisclassified,
  kPeakMisses,
  kPeakFalseAlarms,
  kAnyMissed,
  kUnsearchedFraction,
  kUncertainty,
  kMaxEntropy,
  kExpectedMisses,
  kExpectedFalseAlarms,
  kCount
};

/// How a mission stands after a step. One that is paused has other work to do before its next.
enum class Progress : std::uint8_t { kFlying, kPaused, kComplete, kOutOfBudget };

template <SearchMission Mission>
SORTIE_INLINE double metres_flown(const Mission& mission) {
  const double metres = static_cast<double>(mission.state.effort.distance) / kLengthUnits *
                        mission.params.world.cell_size;
  return min(metres, mission.params.vehicle.max_metres);  // Rounding must not pass the budget.
}

/// Writes the outcomes of a mission that has ended.
template <SearchMission Mission>
SORTIE_TEAM_FN void finish(const Mission& mission, Progress end) {
  const State& state = mission.state;
  const Score score = final_score(mission);
  const double cells = mission.params.world.cells;
  const double uncertainty = min(score.entropy / (cells * math::kLn2), 1.0);
  finish_curves(mission, uncertainty, score.objects);
  mission.record([&](const Counters& counters) SORTIE_LAMBDA {
    const MetricRow<Metric> row(mission.item, 0);
    row.set(Metric::kObjects, score.objects);
    row.set(Metric::kSteps, state.clock.steps);
    row.set(Metric::kSearchSteps, state.effort.search_steps);
    row.set(Metric::kClassifySteps, state.effort.classify_steps);
    row.set(Metric::kSeconds,
            static_cast<double>(state.clock.steps) * mission.params.vehicle.step_seconds);
    row.set(Metric::kDistance, metres_flown(mission));
    row.set(Metric::kObservations, state.effort.observations);
    row.set(Metric::kCompleted, end == Progress::kComplete);
    row.set(Metric::kMisses, score.misses);
    row.set(Metric::kFalseAlarms, score.false_alarms);
    row.set(Metric::kMisclassified,
            mission.params.decision.classifies ? score.misclassified : kAbsent);
    row.set(Metric::kPeakMisses, counters.peak_misses);
    row.set(Metric::kPeakFalseAlarms, counters.peak_false_alarms);
    row.set(Metric::kAnyMissed, score.misses > 0);
    row.set(Metric::kUnsearchedFraction, (cells - score.looked_at) / cells);
    row.set(Metric::kUncertainty, uncertainty);
    row.set(Metric::kMaxEntropy, error_and_entropy(score.least_sure).entropy);
    row.set(Metric::kExpectedMisses, score.expected_misses);
    row.set(Metric::kExpectedFalseAlarms, score.expected_false_alarms);
  });
}

}  // namespace sortie::search
