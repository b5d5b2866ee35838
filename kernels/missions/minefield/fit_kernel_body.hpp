#pragma once

#include "kernels/missions/minefield/fit_kernel.hpp"
#include "kernels/missions/minefield/selection/blind.hpp"

namespace sortie::minefield {

struct FitKernelMemory {
  SORTIE_INLINE FitKernelMemory(Arena& arena, const Capacity& capacity)
      : fit(arena, capacity), blind(arena, capacity.points) {}

  FitMemory fit;
  BlindMemory blind;
};

template <LaneTeam Team>
SORTIE_TEAM_FN bool FitKernel::advance(const Team& team, const WorkItem& item, State& state) const {
  const auto memory = memory_in<FitKernelMemory>(item.workspace, capacity);
  if (!state.begun) {
    begin_blind(team, memory.fit, memory.blind, state.progress, *known, points, capacity.points,
                capacity.settings);
    state.begun = true;
  }
  return advance_blind(team, memory.fit, memory.blind, state.progress);
}

}  // namespace sortie::minefield
