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

SORTIE_INLINE int result_words_for(int points) {
  return static_cast<int>(
      (sizeof(Finding) + sizeof(Label) * kRivals * points + sizeof(CurveSample) - 1) /
      sizeof(CurveSample));
}

SORTIE_OUTLINED void write_result(const FitKernel& kernel, const WorkItem& item,
                                  const BlindMemory& memory) {
  const Finding& finding = *memory.finding;
  const std::size_t label_bytes = sizeof(Label) * kernel.capacity.points;
  auto* bytes = reinterpret_cast<std::byte*>(item.curves);
  for (int word = 0; word < kernel.result_words; ++word) item.curves[word] = 0;
  __builtin_memcpy(bytes, &finding, sizeof finding - (kRivals - finding.count) * sizeof(Rival));
  for (int place = 0; place < finding.count; ++place)
    __builtin_memcpy(bytes + sizeof finding + place * label_bytes, memory.rival_fits[place].labels,
                     label_bytes);
  item.metrics[0] = finding.count > 0 ? finding.rivals[0].score : kAbsent;
}

template <class Team>
SORTIE_OUTLINED bool advance_fit(const Team& team, const FitKernel& kernel, const WorkItem& item,
                                 FitKernel::State& state) {
  const auto memory = memory_in<FitKernelMemory>(item.workspace, kernel.capacity);
  if (!state.begun) {
    Knowledge known = *kernel.known.in(item.tables);
    known.searched.edges = kernel.searched.in(item.tables);
    begin_blind(team, memory.fit, memory.blind, state.progress, known,
                reinterpret_cast<const Vec*>(kernel.points.in(item.tables)), kernel.capacity.points,
                kernel.capacity.settings);
    state.begun = true;
  }
  if (!advance_blind(team, memory.fit, memory.blind, state.progress)) return false;
  team.once([&]() SORTIE_LAMBDA { write_result(kernel, item, memory.blind); });
  return true;
}

template <class Team>
SORTIE_TEAM_FN bool FitKernel::advance(const Team& team, const WorkItem& item, State& state) const {
  return advance_fit(team, *this, item, state);
}

}  // namespace sortie::minefield
