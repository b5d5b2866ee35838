#pragma once

// Makes a search's draws and nothing else. Its speed is a ceiling on any mission's.

#include <cstdint>

#include "kernels/core/strip_draws.hpp"
#include "kernels/core/work_item.hpp"

namespace sortie {

struct DrawKernel {
  enum class Metric : std::uint8_t { kNegative, kCount };  // So that no draw can be left out.
  struct State {};
  static constexpr int kMissionsPerItem = 1;
  static constexpr int kSide = 256;
  static constexpr int kDrawsPerMission = kSide * kSide;

  [[nodiscard]] SORTIE_INLINE static Needs needs() {
    return {.workspace_bytes = 16, .cells_per_step = kSide};
  }

  template <LaneTeam Team>
  SORTIE_TEAM_FN bool advance(const Team& team, const WorkItem& item, State& /*state*/) const {
    typename Team::Int negative = 0;
    for_each_drawn_strip(team, Draws(*item.key, item.first_mission), Purpose::kSearchLook, 0,
                         {.right = kSide, .top = kSide},
                         [&](const Strip<Team>& /*strip*/, const auto& draws) SORTIE_LAMBDA {
                           SORTIE_UNROLL
                           for (int row = 0; row < kStripRows; ++row)
                             negative = negative - (draws[row] >> 31);
                         });
    const int count = team.sum(negative);
    team.once([&]() SORTIE_LAMBDA { MetricRow<Metric>(item, 0).set(Metric::kNegative, count); });
    return true;
  }
};

}  // namespace sortie
