#pragma once

// A warp or a block as a team. `Simt` supplies the hardware's primitives: simt.hpp on a GPU, and
// the warp emulator in tests.

#include <array>
#include <cstdint>

#include "kernels/core/team.hpp"

namespace sortie::cuda {

inline constexpr int kWarpSize = 32;

template <class Simt, int kWarps>
class GpuTeam {
 public:
  using Int = std::int32_t;
  using Word = std::uint32_t;
  using Float = float;
  using Mask = bool;
  using Total = std::int64_t;
  static constexpr int kSize = kWarps * kWarpSize;
  static constexpr bool kHidesLatency = true;  // Other warps run meanwhile.

  /// Where the warps of a block meet to finish a reduction, in shared memory.
  using Exchange = std::array<std::int32_t, kWarps>;

  SORTIE_INLINE explicit GpuTeam(Exchange* exchange)
      : rank_(Simt::thread() % kSize), exchange_(exchange) {}

  /// Each thread takes one column of one strip at a time, so neighbours read neighbouring words.
  template <class Visit>
  SORTIE_INLINE void for_each_strip(Box box, const Visit& visit) const {
    const int width = box.width();
    const int strips = (box.height() + kStripRows - 1) / kStripRows;
    for_each_index(width * strips, [&](int index) SORTIE_LAMBDA {
      const int strip = index < 2 * width ? static_cast<int>(index >= width)
                                          : index / width;  // Division is slow.
      const int x = box.left + index - strip * width;
      const int y = box.bottom + strip * kStripRows;
      visit(Strip<GpuTeam>{
          .column = x, .live = true, .x = x, .y = y, .rows = min(kStripRows, box.top - y)});
    });
  }

  template <class Visit>
  SORTIE_INLINE void for_each_index(int count, const Visit& visit) const {
    barrier();
    for (int index = rank_; index < count; index += kSize) visit(index);
    barrier();
  }

  template <class Action>
  SORTIE_INLINE void once(const Action& action) const {
    barrier();
    if (rank_ == 0) action();
    barrier();
  }

  /// What `compute()` gives on one member, made known to all.
  template <class Compute>
  [[nodiscard]] SORTIE_INLINE Int from_one(const Compute& compute) const {
    return sum(rank_ == 0 ? static_cast<Int>(compute()) : 0);
  }

  SORTIE_INLINE static Int load(const std::int32_t* word) { return *word; }
  SORTIE_INLINE static void store(std::int32_t* word, Int value) { *word = value; }

  [[nodiscard]] SORTIE_INLINE Int sum(Int value) const {
    return across_warps(Simt::warp_sum(value), [](Int a, Int b) SORTIE_LAMBDA { return a + b; });
  }

  [[nodiscard]] SORTIE_INLINE Int least(Int value) const {
    return across_warps(Simt::warp_least(value),
                        [](Int a, Int b) SORTIE_LAMBDA { return min(a, b); });
  }

  /// In two 32-bit sums, which the hardware has. The terms' magnitudes must add up to under 2^53.
  [[nodiscard]] SORTIE_INLINE Total sum(Total value) const {
    constexpr int kLowBits = 23;
    static_assert(kSize <= 1 << (31 - kLowBits));
    const Int low = sum(static_cast<Int>(value & ((1 << kLowBits) - 1)));
    return (Total{sum(static_cast<Int>(value >> kLowBits))} << kLowBits) + low;
  }

  SORTIE_INLINE static std::int32_t claim(std::int32_t* counter) {
    return Simt::atomic_add(counter, 1);
  }

  /// A bitonic network whose comparisons all point one way, so the count need not be a power of
  /// two.
  SORTIE_INLINE void sort(std::uint64_t* keys, int count) const {
    for (int run = 1; run < count; run *= 2) {
      for (int flip = 2 * run - 1; flip > 0; flip = flip > run ? run / 2 : flip / 2) {
        for_each_index(count, [&](int index) SORTIE_LAMBDA {
          const int partner = index ^ flip;
          if (partner < index || partner >= count || keys[index] < keys[partner]) return;
          const std::uint64_t key = keys[index];
          keys[index] = keys[partner];
          keys[partner] = key;
        });
      }
    }
  }

 private:
  SORTIE_INLINE static void barrier() {
    if constexpr (kWarps == 1) {
      Simt::sync_warp();
    } else {
      Simt::sync_block();
    }
  }

  template <class Combine>
  [[nodiscard]] SORTIE_INLINE Int across_warps(Int value,
                                               [[maybe_unused]] const Combine& combine) const {
    if constexpr (kWarps > 1) {
      barrier();
      if (rank_ % kWarpSize == 0) (*exchange_)[rank_ / kWarpSize] = value;
      barrier();
      value = (*exchange_)[0];
      for (int warp = 1; warp < kWarps; ++warp) value = combine(value, (*exchange_)[warp]);
    }
    return value;
  }

  int rank_;
  Exchange* exchange_;
};

}  // namespace sortie::cuda
