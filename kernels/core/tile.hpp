#pragma once

// A tile is 8 × 4 cells: one warp, or one vector of 16-bit lanes. Cell (x, y) is lane 8y + x, so a
// flag for each cell is one word, or one ballot.

#include <cstdint>

#include "kernels/core/team.hpp"

namespace sortie {

inline constexpr int kTileWidth = 8;
inline constexpr int kTileHeight = 4;
inline constexpr int kTileCells = kTileWidth * kTileHeight;

/// A flag for each cell of a tile.
using Bits = std::uint32_t;
inline constexpr Bits kAllCells = ~Bits{0};

/// Where a lane's cell lies in its tile.
SORTIE_INLINE constexpr int x_of_lane(int lane) { return lane & 7; }
SORTIE_INLINE constexpr int y_of_lane(int lane) { return lane >> 3; }

/// Counted in tiles. A row of tiles is a band.
struct TileIndex {
  int column = 0, band = 0;

  SORTIE_INLINE static TileIndex of(int x, int y) { return {.column = x >> 3, .band = y >> 2}; }
  [[nodiscard]] SORTIE_INLINE int x(int lane = 0) const {
    return column * kTileWidth + x_of_lane(lane);
  }
  [[nodiscard]] SORTIE_INLINE int y(int lane = 0) const {
    return band * kTileHeight + y_of_lane(lane);
  }
};

SORTIE_INLINE int lane_of(int x, int y) { return (y & 3) * kTileWidth + (x & 7); }
SORTIE_INLINE bool has_lane(Bits cells, int lane) { return (cells >> lane & 1U) != 0; }

/// The tiles that hold a box of cells. If that is empty, they hold nothing of it.
SORTIE_INLINE Box tiles_under(Box cells) {
  return {.left = cells.left >> 3,
          .bottom = cells.bottom >> 2,
          .right = (cells.right + 7) >> 3,
          .top = (cells.top + 3) >> 2};
}

/// The cells of a tile that lie in a box.
SORTIE_INLINE Bits cells_in(Box box, TileIndex tile) {
  const auto first = [](int count, int most) SORTIE_LAMBDA {
    return static_cast<Bits>((std::uint64_t{1} << min(max(count, 0), most)) - 1);
  };
  const Bits row =
      first(box.right - tile.x(), kTileWidth) & ~first(box.left - tile.x(), kTileWidth);
  return row * 0x01010101U & first((box.top - tile.y()) * kTileWidth, kTileCells) &
         ~first((box.bottom - tile.y()) * kTileWidth, kTileCells);
}

/// A team that holds a tile at a time. `Cells<T>` has a T for each cell, and the operations of
/// scalar_lanes.hpp. T is float, or a signed integer of 16 or 32 bits.
template <class Team>
concept TileTeam =
    LaneTeam<Team> && requires(const Team& team, Team::template Cells<std::int16_t> cells,
                               std::int16_t* values, Bits bits, AnyBody body) {
      // In rows of tiles, from the lowest. Every member visits every tile.
      team.for_each_tile(Box{}, body);
      // Inside that loop, a value that all members have read is replaced with this.
      team.write(bits, bits);

      { team.load_tile(values) } -> std::same_as<decltype(cells)>;
      team.store_tile(values, cells);
      { team.bits(cells < cells) } -> std::same_as<Bits>;
      { team.template mask<std::int16_t>(bits) } -> std::same_as<decltype(cells < cells)>;
      team.template cell_x<float>();  // Within the tile, and likewise `cell_y`.
      { team.least(cells) } -> std::same_as<std::int32_t>;
      // A table of 32 values is one tile too.
      { team.look_up(team.small_table(values), cells) } -> std::same_as<decltype(cells)>;
    };

// The operations on 16-bit cells, for one lane, which holds its cell in 32 bits.

/// Within ±limit. For 16-bit cells, that must be their own limit.
SORTIE_INLINE std::int32_t saturated_sum(std::int32_t a, std::int32_t b, std::int32_t limit) {
  return min(max(a + b, -limit), limit);
}
/// a·b / 2^15, rounded.
SORTIE_INLINE std::int32_t rounded_product(std::int32_t a, std::int32_t b) {
  return (a * b + (1 << 14)) >> 15;
}
/// The low 16 bits of a·b, as a signed number.
SORTIE_INLINE std::int32_t wrapped_product(std::int32_t a, std::int32_t b) {
  return static_cast<std::int16_t>(a * b);
}
/// The whole products. A vector adds those of neighbouring cells, so they serve only for a sum.
SORTIE_INLINE std::int32_t product_terms(std::int32_t a, std::int32_t b) { return a * b; }
SORTIE_INLINE std::int32_t as_int32(std::int32_t cells) { return cells; }

}  // namespace sortie
