#pragma once

// A blind fit of given points, on a CPU's vector lanes. The result stays in the workspace, where
// the host reads it as a FitKernelMemory. The code is in fit_kernel_body.hpp.

#include <cstddef>
#include <cstdint>

#include "kernels/core/work_item.hpp"
#include "kernels/missions/minefield/selection/blind_data.hpp"

namespace sortie::minefield {

struct FitKernel {
  enum class Metric : std::uint8_t { kCount };
  static constexpr int kMissionsPerItem = 1;
  static constexpr bool kIsForCpuAlone = true;  // One fit cannot fill a GPU.

  struct State {
    bool begun;
    BlindProgress progress;
  };

  const Knowledge* known;
  const Vec* points;
  Capacity capacity;
  std::size_t workspace_bytes;

  [[nodiscard]] SORTIE_INLINE Needs needs() const { return {.workspace_bytes = workspace_bytes}; }

  template <LaneTeam Team>
  SORTIE_TEAM_FN bool advance(const Team& team, const WorkItem& item, State& state) const;
};

}  // namespace sortie::minefield
