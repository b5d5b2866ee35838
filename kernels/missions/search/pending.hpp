#pragma once

// A cell is pending while it is open or, once the search is done, found but not yet classified.

#include "kernels/missions/search/classify.hpp"
#include "kernels/missions/search/nearest_cell.hpp"

namespace sortie::search {

template <SearchMission Mission>
struct Pending {
  const Mission& mission;

  SORTIE_INLINE Bits operator()(TileIndex index) const {
    const auto& tile = mission.world.tile(index);
    return mission.state.uncertainty.done() ? unsettled_cells(mission, tile) : tile.marks.open;
  }

  [[nodiscard]] SORTIE_INLINE bool may_be_in(int block_x, int block_y) const {
    return (mission.world.block_flags(block_x, block_y) & flag()) != 0;
  }
  SORTIE_INLINE void is_not_in(int block_x, int block_y) const {
    mission.team.once(
        [&]() SORTIE_LAMBDA { mission.world.block_flags(block_x, block_y) &= ~flag(); });
  }

  [[nodiscard]] SORTIE_INLINE std::int32_t flag() const {
    return mission.state.uncertainty.done() ? block::kMayBeUnsettled : block::kMayBeOpen;
  }
};

template <SearchMission Mission>
SORTIE_INLINE ScoredCell nearest_pending(const Mission& mission) {
  // Any open cell is beyond one move, but one that is still to be classified is mostly next door.
  constexpr int kNextDoor = 3;
  return nearest_cell(
      mission, Pending<Mission>{mission},
      mission.state.uncertainty.done() ? kNextDoor : mission.params.vehicle.close_radius);
}

}  // namespace sortie::search
