#pragma once

#include <cstddef>
#include <cstdint>

#include "kernels/core/outlined.hpp"
#include "kernels/core/portability.hpp"

namespace sortie {

/// Cuts a workspace into arrays. Without a workspace it only measures, so one function both sizes a
/// layout and finds it again.
class Arena {
 public:
  SORTIE_INLINE explicit Arena(std::byte* workspace = nullptr) : workspace_(workspace) {}

  template <class T>
  SORTIE_INLINE T* take(std::int64_t count) {
    static_assert(kAlignment % alignof(T) == 0);
    const std::size_t offset = used_;
    used_ +=
        (static_cast<std::size_t>(count) * sizeof(T) + kAlignment - 1) / kAlignment * kAlignment;
    return workspace_ == nullptr ? nullptr : reinterpret_cast<T*>(workspace_ + offset);
  }

  [[nodiscard]] SORTIE_INLINE std::size_t used() const { return used_; }

 private:
  static constexpr std::size_t kAlignment = 16;

  std::byte* workspace_;
  std::size_t used_ = 0;
};

/// The arrays that `Memory(arena, sizes)` cuts from a workspace.
template <class Memory, class Sizes>
SORTIE_OUTLINED Memory memory_in(std::byte* workspace, const Sizes& sizes) {
  Arena arena(workspace);
  return {arena, sizes};
}

template <class Memory, class Sizes>
SORTIE_INLINE std::size_t bytes_for(const Sizes& sizes) {
  Arena arena;
  [[maybe_unused]] const Memory measured(arena, sizes);
  return arena.used();
}

}  // namespace sortie
