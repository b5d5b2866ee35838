#pragma once

// The search-and-classify mission of Wang, Hussein, Brown and Erwin, from start to score.

#include <cstdint>

#include "kernels/missions/search/decide.hpp"
#include "kernels/missions/search/look.hpp"
#include "kernels/missions/search/metrics.hpp"
#include "kernels/missions/search/motion.hpp"

namespace sortie::search {

template <LaneTeam Team>
SORTIE_TEAM_FN void start(const UniformSearch<Team>& mission) {
  const WorldParams& world = mission.params.world;
  State& state = mission.state;
  state.started = true;

  const bool open = (world.prior_entropy_bits & cell_flags::kOpen) != 0;
  mission.world.reset(only_if(open, tile::kMayBeOpen) |
                      only_if(world.prior > 0, tile::kMayBeUnsettled));
  const std::int64_t cells = world.cells;
  state.uncertainty.open_cells = only_if(open, world.cells);
  state.uncertainty.entropy = {.whole = cells * world.prior_entropy_bits,
                               .fine = cells * world.prior_fine_entropy};
  place_vehicle(mission);
  sample_if_due(mission);
}

/// One search step, or up to `most_looks` of the looks that classify one cell.
template <LaneTeam Team>
SORTIE_INLINE Progress proceed(const UniformSearch<Team>& mission, int most_looks) {
  State& state = mission.state;
  const VehicleParams& vehicle = mission.params.vehicle;
  if (!state.queue.is_empty()) {
    Candidate candidate(mission);
    for (int looks = 0; looks < most_looks && candidate.wants_a_look(); ++looks) {
      if (state.clock.steps == vehicle.max_steps) return Progress::kOutOfBudget;
      candidate.look();
      count_step(mission);
    }
    return Progress::kFlying;
  }

  const Course course = state.vehicle.dwelling ? Course{.target = state.vehicle.place.cell()}
                                               : choose_course(mission);
  if (course.target == kNoCell) return Progress::kComplete;
  if (state.clock.steps == vehicle.max_steps) return Progress::kOutOfBudget;
  count_move(mission,
             head_for(state.vehicle, centre_of(course.target), course.share, vehicle.max_speed,
                      margin_of_the_law(mission)),
             FoundCurve::of(mission.item, Curve::kFoundByDistance));
  if (mission.params.world.presumes_objects) count_presumed_objects(mission);
  look(mission);
  decide(mission);
  queue_found_cells(mission);
  count_step(mission);
  return Progress::kFlying;
}

SORTIE_INLINE Needs needs_of(const Params& params) {
  const int side = 2 * params.search_sensor.footprint.radius + 1;
  return {
      .workspace_bytes = sizeof(std::int32_t) * static_cast<std::size_t>(params.world.layout.words),
      .cells_per_step = params.world.extent.clip({.right = side, .top = side}).area(),
      .curve_samples = params.curves.points * kCurveCount};
}

/// The step loop of every search. It calls `step()`, in which each of `vehicles` takes a turn, for
/// one slice of work. If the mission ends, it calls `finish(progress)` and returns true.
template <SearchMission Mission, class Step, class Finish>
SORTIE_INLINE bool fly_slice(const Mission& mission, int vehicles, const Step& step,
                             const Finish& finish) {
  constexpr int kCellsPerSlice = 1 << 16;    // A slice then takes well under a millisecond.
  constexpr int kCellsPerStepBesides = 256;  // What a step costs beside its footprint.
  const int cells_per_turn = needs_of(mission.params).cells_per_step + kCellsPerStepBesides;
  Progress progress = Progress::kFlying;
  for (int turns = mission.item.stepwise ? 1 : kCellsPerSlice / cells_per_turn + 1;
       turns > 0 && progress == Progress::kFlying; turns -= vehicles)
    progress = step();
  if (progress == Progress::kFlying || progress == Progress::kPaused) return false;
  finish(progress);
  return true;
}

struct Kernel {
  using Metric = search::Metric;
  using State = search::State;
  static constexpr int kMissionsPerItem = 1;

  Params params;

  [[nodiscard]] SORTIE_INLINE Needs needs() const { return needs_of(params); }

  template <LaneTeam Team>
  SORTIE_TEAM_FN bool advance(const Team& team, const WorkItem& item, State& state) const {
    const UniformSearch<Team> mission{team, params, item, World<Team>(team, params.world, item),
                                      state};
    if (!state.started) start(mission);

    constexpr int kMostLooksAtOnce = 64;
    return fly_slice(
        mission, 1,
        [&]() SORTIE_LAMBDA { return proceed(mission, item.stepwise ? 1 : kMostLooksAtOnce); },
        [&](Progress end) SORTIE_LAMBDA { finish(mission, end); });
  }
};

}  // namespace sortie::search
