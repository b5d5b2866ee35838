#pragma once

// The search-and-classify mission of Wang, Hussein, Brown and Erwin, from start to score.

#include <cstdint>

#include "kernels/search/decide.hpp"
#include "kernels/search/look.hpp"
#include "kernels/search/motion.hpp"
#include "kernels/search/score.hpp"

namespace sortie::search {

enum class Metric : std::uint8_t {
  kObjects,
  kSteps,
  kSearchSteps,
  kClassifySteps,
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

enum class Progress : std::uint8_t { kFlying, kComplete, kOutOfSteps };

template <class Team>
SORTIE_TEAM_FN void start(const Mission<Team>& mission) {
  const Params& params = mission.params;
  const Extent extent = params.world.extent;
  State& state = mission.state;
  state.started = true;

  const bool open = (params.world.prior_doubt & mark::kOpen) != 0;
  mission.world.reset(only_if(open, tile::kMayBeOpen) |
                      only_if(params.world.prior > 0, tile::kMayBeUnsettled));
  const std::int64_t cells = extent.cells();

  state.uncertainty.open_cells = only_if(open, extent.cells());
  state.uncertainty.entropy = {.whole = cells * (params.world.prior_doubt >> 1),
                               .fine = cells * params.world.prior_fine_entropy};

  const auto draw = mission.world.draws().block(Purpose::kStart, 0, std::uint32_t{0});
  const CellId random_cell = cell_id(as_signed(multiply_high(draw.a, as_unsigned(extent.width))),
                                     as_signed(multiply_high(draw.b, as_unsigned(extent.height))));
  jump_to(state.vehicle, params.vehicle.start == kNoCell ? random_cell : params.vehicle.start);
  sample_if_due(mission);
}

/// One search step, or up to `most_looks` of the looks that classify one cell.
template <class Team>
SORTIE_INLINE Progress proceed(const Mission<Team>& mission, int most_looks) {
  State& state = mission.state;
  const VehicleParams& vehicle = mission.params.vehicle;
  if (state.queue.next < state.queue.size) {
    const bool finished =
        classify_next(mission, lesser(state.clock.steps + most_looks, vehicle.max_steps));
    return !finished && state.clock.steps == vehicle.max_steps ? Progress::kOutOfSteps
                                                               : Progress::kFlying;
  }

  const Course course = state.vehicle.dwelling ? Course{.target = state.vehicle.place.cell()}
                                               : choose_course(mission);
  if (course.target == kNoCell) return Progress::kComplete;
  if (state.clock.steps == vehicle.max_steps) return Progress::kOutOfSteps;
  const double move = follow(state.vehicle, course, vehicle.max_speed);
  mission.record([&](Ledger& ledger) SORTIE_LAMBDA { ledger.distance += move; });
  look(mission);
  decide(mission);
  queue_found_cells(mission);
  count_step(mission);
  return Progress::kFlying;
}

template <class Team>
SORTIE_TEAM_FN void finish(const Mission<Team>& mission, Progress end) {
  const State& state = mission.state;
  const Score score = final_score(mission);
  const double cells = mission.params.world.extent.cells();
  const double uncertainty = lesser(score.entropy / (cells * math::kLn2), 1.0);
  hold_last_samples(mission, uncertainty);
  mission.record([&](const Ledger& ledger) SORTIE_LAMBDA {
    const MetricRow<Metric> row(mission.flight, 0);
    row.set(Metric::kObjects, score.objects);
    row.set(Metric::kSteps, state.clock.steps);
    row.set(Metric::kSearchSteps, ledger.search_steps);
    row.set(Metric::kClassifySteps, state.clock.steps - ledger.search_steps);
    row.set(Metric::kDistance, ledger.distance);
    row.set(Metric::kObservations, ledger.observations);
    row.set(Metric::kCompleted, end == Progress::kComplete);
    row.set(Metric::kMisses, score.misses);
    row.set(Metric::kFalseAlarms, score.false_alarms);
    row.set(Metric::kMisclassified, score.misclassified);
    row.set(Metric::kPeakMisses, ledger.peak_misses);
    row.set(Metric::kPeakFalseAlarms, ledger.peak_false_alarms);
    row.set(Metric::kAnyMissed, score.misses > 0);
    row.set(Metric::kUnsearchedFraction, (cells - score.looked_at) / cells);
    row.set(Metric::kUncertainty, uncertainty);
    row.set(Metric::kMaxEntropy, doubt_at(score.least_sure()).entropy);
    row.set(Metric::kExpectedMisses, score.expected_misses);
    row.set(Metric::kExpectedFalseAlarms, score.expected_false_alarms);
  });
}

struct Kernel {
  using Metric = search::Metric;
  using State = search::State;
  static constexpr int kMissionsPerFlight = 1;

  Params params;

  [[nodiscard]] SORTIE_INLINE Needs needs() const {
    const int side = 2 * params.search_sensor.footprint.radius + 1;
    return {.workspace_bytes =
                sizeof(std::int32_t) * static_cast<std::size_t>(params.world.layout.words),
            .cells_per_step = params.world.extent.clip({.right = side, .top = side}).area(),
            .curve_samples = params.curves.points * kCurveCount};
  }

  template <class Team>
  SORTIE_TEAM_FN bool advance(const Team& team, const Flight& flight, State& state) const {
    const Mission<Team> mission{team, params, flight, World<Team>(team, params.world, flight),
                                state};
    if (!state.started) start(mission);

    constexpr int kMostLooksAtOnce = 64;
    constexpr int kCellsPerSlice = 1 << 16;
    constexpr int kCellsPerStepBesides = 256;  // What a step costs beside its footprint.
    Progress progress = Progress::kFlying;
    for (int work = 0; progress == Progress::kFlying;
         work += needs().cells_per_step + kCellsPerStepBesides) {
      if (work >= (flight.stepwise ? 1 : kCellsPerSlice)) return false;
      progress = proceed(mission, flight.stepwise ? 1 : kMostLooksAtOnce);
    }
    finish(mission, progress);
    return true;
  }
};

}  // namespace sortie::search
