#pragma once

#include <cstdint>

#include "kernels/core/portability.hpp"

namespace sortie {

/// A key for `team.sort`: by `order`, and then by `index`.
SORTIE_INLINE std::uint64_t sort_key(std::uint32_t order, int index) {
  return std::uint64_t{order} << 32 | static_cast<std::uint32_t>(index);
}
SORTIE_INLINE int order_in(std::uint64_t key) { return static_cast<int>(key >> 32); }
SORTIE_INLINE int index_in(std::uint64_t key) { return static_cast<int>(key & 0xFFFFFFFFU); }

}  // namespace sortie
