#pragma once

// A draw for each cell of a tile. It has 16 bits of its own, and gets 15 more only in the rare case
// that those tie with its threshold. So a chance is exact to 2^-31, at half the cost.

#include <array>
#include <cassert>
#include <cstdint>

#include "kernels/core/draws.hpp"
#include "kernels/core/outlined.hpp"
#include "kernels/core/tile.hpp"

namespace sortie {

/// One Philox block for each of 32 lanes.
struct DrawSet {
  static constexpr int kWords = 4 * kTileCells;
  static constexpr int kTiles = 8;

  std::array<std::int32_t, kWords> words;

  /// The halves of the words, in their order in memory. Sets in an array run on into each other.
  [[nodiscard]] SORTIE_INLINE const std::int16_t* of_tile(int index) const {
    return reinterpret_cast<const std::int16_t*>(this) + std::ptrdiff_t{index} * kTileCells;
  }

  template <TileTeam Team>
  SORTIE_TEAM_FN void fill(const Team& team, const Draws& draws, Purpose purpose,
                           std::int64_t number) {
    team.for_each_lane_group([&](Team::Word lane, int first) SORTIE_LAMBDA {
      const auto [a, b, c, d] = draws.block<kFewestPhiloxRounds>(purpose, number, lane);
      Team::store(&words[first], as_signed(a));
      Team::store(&words[first + kTileCells], as_signed(b));
      Team::store(&words[first + 2 * kTileCells], as_signed(c));
      Team::store(&words[first + 3 * kTileCells], as_signed(d));
    });
  }
};

/// A draw is below this with the given chance. Both 0 and 1 are exact, since no draw is odd.
constexpr std::int32_t threshold_for(double chance) {
  const std::int64_t below = (static_cast<std::int64_t>(chance * 0x1p32) + 1) / 2 * 2 + kLowestDraw;
  return below > INT32_MAX ? INT32_MAX : static_cast<std::int32_t>(below);
}

/// Names the draws of one tile: tile `number % 8` of set `number / 8`.
struct TileDraws {
  Draws draws;
  Purpose purpose;
  std::int64_t number;

  /// The low half of one cell's draw.
  [[nodiscard]] SORTIE_INLINE std::int32_t low_half(int lane) const {
    const std::uint32_t place = as_unsigned(lane) | static_cast<std::uint32_t>(purpose) << 8;
    return as_signed(draws.block<kFewestPhiloxRounds>(Purpose::kTie, number, place).a & 0xFFFEU);
  }
};

/// `threshold(lane)` gives the whole of a cell's threshold.
template <TileTeam Team, class Threshold>
SORTIE_SELDOM Bits break_ties(Team team, Bits tied, TileDraws draws, Threshold threshold) {
  return team.cells_where(tied, [&](int lane) SORTIE_LAMBDA {
    return draws.low_half(lane) < (threshold(lane) & 0xFFFF);
  });
}

/// Where the draws are below their thresholds, given the high halves of both. `settle(tied)` says
/// which of the cells whose high halves tie are below, by `break_ties`.
template <class T, TileTeam Team, class Cells, class Settle>
SORTIE_INLINE auto is_below(const Team& team, Cells high_draws, Cells high_thresholds,
                            const Settle& settle) {
  auto below = high_draws < high_thresholds;
  if (const auto tied = high_draws == high_thresholds; team.any_cell(tied)) [[unlikely]]
    below = team.template mask<T>(team.bits(below) | settle(team.bits(tied)));
  return below;
}

/// Tiles of draws that are numbered in the order of their use, and so can be made ahead.
class DrawStream {
 public:
  static constexpr int kRingTiles = 32;
  static constexpr int kMostAtOnce = kRingTiles - DrawSet::kTiles;
  using Ring = std::array<DrawSet, kRingTiles / DrawSet::kTiles>;

  /// Makes the draws of the next `tiles` tiles, if they are not there yet.
  template <TileTeam Team>
  SORTIE_INLINE void make(const Team& team, const Draws& draws, Purpose purpose, Ring& ring,
                          int tiles) {
    assert(tiles <= kMostAtOnce);
    for (; ready_ < tiles; ready_ += DrawSet::kTiles) {
      const std::int64_t set = (used_ + ready_) >> 3;
      ring[set & 3].fill(team, draws, purpose, set);
    }
  }

  [[nodiscard]] SORTIE_INLINE std::int64_t next() const { return used_; }
  SORTIE_INLINE static const std::int16_t* in(const Ring& ring, std::int64_t number) {
    return ring.front().of_tile(static_cast<int>(number) & (kRingTiles - 1));
  }
  SORTIE_INLINE void use_up_to(std::int64_t number) {
    ready_ -= static_cast<int>(number - used_);
    used_ = number;
  }

 private:
  std::int64_t used_ = 0;
  int ready_ = 0;
};

}  // namespace sortie
