#pragma once

// Follows many objects on a CPU's vector lanes, for planning and for maps. The code is in
// sampler_body.hpp.

#include <cstdint>

#include "kernels/missions/area/kernel.hpp"

namespace sortie::area {

struct Sampler {
  enum class Metric : std::uint8_t { kCount };
  struct State {};
  static constexpr int kMissionsPerItem = 1;
  static constexpr bool kIsForCpuAlone = true;

  Scenario scenario;
  int count = 0;
  /// They are the objects of the work item's mission, or else the first of each mission from it on.
  bool are_of_one_mission = false;
  const Pair<float>* starts = nullptr;  // If it is given, they start there.
  float time = 0;                       // At which their places are wanted.
  // Each has room for kMostLanes more than the count. Without `miss_chances`, there is no search.
  float *xs = nullptr, *ys = nullptr, *miss_chances = nullptr, *times = nullptr;

  [[nodiscard]] SORTIE_INLINE Needs needs() const {
    Arena arena;
    pass_memory(arena, scenario);
    return {.workspace_bytes = arena.used()};
  }

  template <LaneTeam Team>
  SORTIE_TEAM_FN bool advance(const Team& team, const WorkItem& item, State& state) const;
};

}  // namespace sortie::area
