#pragma once

// One mission's truth and beliefs, as a view of its workspace.

#include <array>
#include <cassert>
#include <cstddef>
#include <cstdint>

#include "kernels/core/tile_draws.hpp"
#include "kernels/missions/search/scenario/params.hpp"

namespace sortie::search {

struct alignas(16) Truth {
  Bits inside;  // The domain.
  Bits object;
  Bits visible;  // It holds an object that can be detected.
  Bits is_f;
};

/// What each look renews.
struct alignas(16) Marks {
  Bits looked_at;
  Bits open;     // H_s > ε.
  Bits present;  // It would be declared so.
  /// The objects that are `present`, times 2^16, plus the open cells. So one difference keeps both
  /// of the world's counts.
  std::int32_t counts;
};

/// Its size is a multiple of a cache line. Cells outside the domain are surely empty.
template <class Belief>
struct Tile {
  std::array<Belief, kTileCells> belief, class_belief;
  std::array<std::int32_t, kTileCells> entropy;  // As EntropyChange stores it.
  Truth truth;
  Marks marks;
  alignas(32) Bits stands_wrong;  // Its last decision was wrong.
  Bits class_stands_wrong;
  Bits listed;  // As a find of a guided search.
};

/// What is known of a block. A look sets both "may" flags, and a search that finds nothing clears
/// one.
namespace block {
inline constexpr std::int32_t kLaid = 1;
inline constexpr std::int32_t kMayBeOpen = 2;
inline constexpr std::int32_t kMayBeUnsettled = 4;
inline constexpr std::int32_t kLookedAt = kLaid | kMayBeOpen | kMayBeUnsettled;
}  // namespace block

/// What seldom changes. It lies in the workspace, which spares a GPU's registers.
struct Counters {
  /// The objects that were believed present at the start, and have been looked at.
  int presumed = 0;
  // Wrong standing decisions.
  int misses = 0, false_alarms = 0, peak_misses = 0, peak_false_alarms = 0;
  int f_given_g = 0, g_given_f = 0;
};

/// The start of a workspace. The tiles follow it.
struct WorldHead {
  DrawStream::Ring search_draws;
  DrawSet class_draws, truth_draws;
  Counters counters;
};
inline constexpr std::size_t kWorldHeadBytes = (sizeof(WorldHead) + 63) / 64 * 64;

template <class Belief>
class World {
 public:
  SORTIE_INLINE World(const WorldParams& params, std::byte* workspace)
      : params_(&params), bytes_(workspace), columns_(params.layout.columns) {}

  [[nodiscard]] SORTIE_INLINE const WorldParams& params() const { return *params_; }
  [[nodiscard]] SORTIE_INLINE WorldHead& head() const { return *array<WorldHead>(0); }
  [[nodiscard]] SORTIE_INLINE Counters& counters() const { return head().counters; }

  [[nodiscard]] SORTIE_INLINE int index_of(TileIndex tile) const {
    assert(tiles_under(params_->extent.box()).contains(tile.column, tile.band));
    return tile.band * columns_ + tile.column;
  }
  [[nodiscard]] SORTIE_INLINE Tile<Belief>& tile(TileIndex tile) const {
    return array<Tile<Belief>>(kWorldHeadBytes)[index_of(tile)];
  }
  [[nodiscard]] SORTIE_INLINE Tile<Belief>& tile_of(int x, int y) const {
    return tile(TileIndex::of(x, y));
  }
  [[nodiscard]] SORTIE_INLINE std::int32_t belief(int x, int y) const {
    return tile_of(x, y).belief[lane_of(x, y)];
  }
  [[nodiscard]] SORTIE_INLINE std::int32_t class_belief(int x, int y) const {
    return tile_of(x, y).class_belief[lane_of(x, y)];
  }

  /// A tile's values in one of the ground's tables.
  template <class T>
  SORTIE_INLINE const T* ground(const std::byte* shared_tables, Table<T> table,
                                TileIndex tile) const {
    return table.in(shared_tables) + index_of(tile) * params_->ground.stride;
  }

  [[nodiscard]] SORTIE_INLINE std::int32_t& block_flags(int block_x, int block_y) const {
    assert(block_x >= 0 && block_y >= 0 &&
           block_y * params_->blocks.width + block_x < params_->blocks.cells());
    return array<std::int32_t>(params_->layout.blocks)[block_y * params_->blocks.width + block_x];
  }
  [[nodiscard]] SORTIE_INLINE Box block_box(int block_x, int block_y) const {
    return params_->extent.clip({.left = block_x * kBlockSide,
                                 .bottom = block_y * kBlockSide,
                                 .right = (block_x + 1) * kBlockSide,
                                 .top = (block_y + 1) * kBlockSide});
  }

  template <class T>
  [[nodiscard]] SORTIE_INLINE T* array(std::uint32_t first_byte) const {
    return reinterpret_cast<T*>(bytes_ + first_byte);
  }

 private:
  const WorldParams* params_;
  std::byte* bytes_;
  int columns_;
};

}  // namespace sortie::search
