#pragma once

// A look takes its footprint in patches of tiles, whose draws are made together and whose sums fit
// 32 bits. The paper's footprint is one patch.

#include <algorithm>
#include <array>

#include "kernels/core/tile_draws.hpp"
#include "kernels/missions/search/belief/entropy.hpp"

namespace sortie::search {

inline constexpr int kPatchColumns = 4;
inline constexpr int kPatchBands = 5;
static_assert(kPatchColumns * kPatchBands <= std::min(kMostTilesInASum, DrawStream::kMostAtOnce));

/// A cell of a patch is numbered y·2^5 + x, which fits a 16-bit lane.
inline constexpr int kPatchRowBits = 5;
SORTIE_INLINE int x_in_patch(int cell) { return cell & ((1 << kPatchRowBits) - 1); }
SORTIE_INLINE int y_in_patch(int cell) { return cell >> kPatchRowBits; }

/// A tile of a patch, by how far it lies from the first.
struct alignas(16) PatchTile {
  int in_world;    // In tiles.
  int in_stencil;  // In entries.
  int first_cell;

  [[nodiscard]] SORTIE_INLINE TileIndex in(Box patch) const {
    const TileIndex own = TileIndex::of(x_in_patch(first_cell), y_in_patch(first_cell));
    return {.column = patch.left + own.column, .band = patch.bottom + own.band};
  }
};

/// The tiles of a patch of some width, band by band. With them a look is one short loop.
using PatchTiles = std::array<PatchTile, std::size_t{kPatchColumns} * kPatchBands>;

/// Calls `visit(patch)` for the patches of some tiles, of which there must be one or more. It is
/// one loop, since the compiler would prepare for two at more cost than a lone patch has.
template <class Visit>
SORTIE_INLINE void for_each_patch(Box tiles, const Visit& visit) {
  for (Box patch = tiles;;) {
    patch.right = min(patch.left + kPatchColumns, tiles.right);
    patch.top = min(patch.bottom + kPatchBands, tiles.top);
    visit(patch);
    const bool ends_band = patch.right == tiles.right;
    if (ends_band && patch.top == tiles.top) [[likely]]
      return;
    patch.left = ends_band ? tiles.left : patch.right;
    patch.bottom = ends_band ? patch.top : patch.bottom;
  }
}

}  // namespace sortie::search
