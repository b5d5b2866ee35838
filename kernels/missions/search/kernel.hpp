#pragma once

// The search-and-classify mission of Wang, Hussein, Brown and Erwin, with any ground, sensors,
// policy and fleet. Its code is in fleet/fleet.hpp, which only the launchers need.

#include <cstdint>

#include "kernels/missions/search/metrics.hpp"

namespace sortie::search {

/// The step loop of every search. It calls `step()`, in which each vehicle takes a turn, for one
/// slice of work. If the mission ends, it calls `finish(progress)` and returns true.
template <SearchMission Mission, class Step, class Finish>
SORTIE_INLINE bool fly_slice(const Mission& mission, const Step& step, const Finish& finish) {
  constexpr int kCellsPerSlice = 1 << 18;    // A slice then takes well under a millisecond.
  constexpr int kCellsPerStepBesides = 256;  // What a step costs beside its footprint.
  const Params& params = mission.params;
  const int side = 2 * params.search_sensor.footprint.radius + 1;
  const int cells_per_turn =
      params.world.extent.clip({.right = side, .top = side}).area() + kCellsPerStepBesides;
  Progress progress = Progress::kFlying;
  for (int turns = mission.item.stepwise ? 1 : kCellsPerSlice / cells_per_turn + 1;
       turns > 0 && progress == Progress::kFlying; turns -= params.vehicle.count)
    progress = step();
  if (progress == Progress::kFlying || progress == Progress::kPaused) return false;
  finish(progress);
  return true;
}

template <class Belief>
struct Kernel {
  using Metric = search::Metric;
  using State = search::State;
  static constexpr int kMissionsPerItem = 1;

  Params params;

  [[nodiscard]] SORTIE_INLINE Needs needs() const {
    return {.workspace_bytes = params.world.layout.bytes,
            .curve_samples = params.curves.points * kCurveCount};
  }

  template <TileTeam Team>
  SORTIE_TEAM_FN bool advance(const Team& team, const WorkItem& item, State& state) const;
};

}  // namespace sortie::search
