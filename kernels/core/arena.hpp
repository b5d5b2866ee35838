#pragma once

#include <cassert>
#include <cstddef>
#include <cstdint>

#include "kernels/core/outlined.hpp"
#include "kernels/core/portability.hpp"

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/asan_interface.h>
#endif

namespace sortie {

/// Cuts a workspace into arrays. Without a workspace it only measures, so one function both sizes a
/// layout and finds it again.
class Arena {
 public:
  SORTIE_INLINE explicit Arena(std::byte* workspace = nullptr) : workspace_(workspace) {}

  template <class T>
  SORTIE_INLINE T* take(std::int64_t count) {
    static_assert(kAlignment % alignof(T) == 0);
    assert(count >= 0);
    const std::size_t offset = used_;
    const std::size_t bytes = static_cast<std::size_t>(count) * sizeof(T);
    used_ += (bytes + kGuardBytes + kAlignment - 1) / kAlignment * kAlignment;
    if (workspace_ == nullptr) return nullptr;
#ifdef __SANITIZE_ADDRESS__
    ASAN_UNPOISON_MEMORY_REGION(workspace_ + offset, bytes);
    ASAN_POISON_MEMORY_REGION(workspace_ + offset + bytes, used_ - offset - bytes);
#endif
    return reinterpret_cast<T*>(workspace_ + offset);
  }

  /// Call it before memory that an arena has cut up is used in another way.
  SORTIE_INLINE static void remove_guards([[maybe_unused]] const std::byte* memory,
                                          [[maybe_unused]] std::size_t bytes) {
#ifdef __SANITIZE_ADDRESS__
    ASAN_UNPOISON_MEMORY_REGION(memory, bytes);
#endif
  }

  [[nodiscard]] SORTIE_INLINE std::size_t used() const { return used_; }

 private:
  static constexpr std::size_t kAlignment = 16;
  // AddressSanitizer reports any access to this gap after each array. Every build leaves it, so
  // that instrumented and plain code agree on a layout.
  static constexpr std::size_t kGuardBytes = 16;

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
