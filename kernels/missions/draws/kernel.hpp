#pragma once

// Makes a search's draws and nothing else. Its speed is a ceiling on any mission's.

#include <cstdint>

#include "kernels/core/tile_draws.hpp"
#include "kernels/core/work_item.hpp"

namespace sortie {

struct DrawKernel {
  enum class Metric : std::uint8_t { kNegative, kCount };  // So that no draw can be left out.
  struct State {};
  static constexpr int kMissionsPerItem = 1;
  static constexpr int kSets = 256;
  static constexpr int kDrawsPerMission = kSets * DrawSet::kTiles * kTileCells;

  [[nodiscard]] SORTIE_INLINE static Needs needs() { return {.workspace_bytes = sizeof(DrawSet)}; }

  template <TileTeam Team>
  SORTIE_TEAM_FN bool advance(const Team& team, const WorkItem& item, State& /*state*/) const {
    DrawSet& set = *reinterpret_cast<DrawSet*>(item.workspace);
    int count = 0;
    for (int number = 0; number < kSets; ++number) {
      set.fill(team, Draws(*item.key, item.first_mission), Purpose::kSearchLook, number);
      for (int tile = 0; tile < DrawSet::kTiles; ++tile)
        count += count_bits(team.bits(team.load_tile(set.of_tile(tile)) < 0));
    }
    team.once([&]() SORTIE_LAMBDA { MetricRow<Metric>(item, 0).set(Metric::kNegative, count); });
    return true;
  }
};

}  // namespace sortie
