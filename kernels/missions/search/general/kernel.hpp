#pragma once

// The `search` mission, for scenarios that go beyond the paper's. Its code is in fleet.hpp, which
// only the launchers need.

#include "kernels/missions/search/general/mission.hpp"
#include "kernels/missions/search/kernel.hpp"

namespace sortie::search {

struct GeneralKernel {
  using Metric = search::Metric;
  using State = GeneralState;
  static constexpr int kMissionsPerItem = 1;
  static constexpr bool kIsLarge = true;

  GeneralParams params;

  [[nodiscard]] SORTIE_INLINE Needs needs() const { return needs_of(params); }

  template <LaneTeam Team>
  SORTIE_TEAM_FN bool advance(const Team& team, const WorkItem& item, State& state) const;
};

}  // namespace sortie::search
