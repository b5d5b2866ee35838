#pragma once

#include <algorithm>
#include <cstdint>

#include "kernels/backend/cpu/vector_lanes.hpp"

namespace sortie::cpu::SORTIE_ISA {

/// One thread's vector lanes. With a single member, it needs no barriers.
class VectorTeam {
 public:
  using Int = SORTIE_ISA::Int;
  using Word = SORTIE_ISA::Word;
  using Float = SORTIE_ISA::Float;
  using Mask = SORTIE_ISA::Mask;
  static constexpr bool kHidesLatency = false;

  /// 64-bit sums from 32-bit lanes: the sums of the terms' upper halves, and of the terms modulo
  /// 2^32.
  class Total {
   public:
    SORTIE_INLINE void operator+=(Int term) {
      wrapped_ = wrapped_ + as_unsigned(term);
      upper_ = upper_ + (term >> 16);
      if (++terms_ == kMostTerms) {
        settled_ = sum();
        wrapped_ = 0U;
        upper_ = 0;
        terms_ = 0;
      }
    }

    [[nodiscard]] SORTIE_INLINE std::int64_t sum() const {
      const Int lower = as_signed(wrapped_ - (as_unsigned(upper_) << 16));
      return settled_ + (std::int64_t{VectorTeam::sum(upper_)} << 16) + VectorTeam::sum(lower);
    }

   private:
    static constexpr int kMostTerms = (1 << 15) / kLanes;  // So that neither half overflows.
    Word wrapped_ = 0U;
    Int upper_ = 0;
    int terms_ = 0;
    std::int64_t settled_ = 0;
  };

  template <class Visit>
  SORTIE_INLINE static void for_each_strip(Box box, const Visit& visit) {
    const Int lane = hn::Iota(Tag<std::int32_t>(), 0);
    for (int y = box.bottom; y < box.top; y += kStripRows) {
      const int rows = sortie::min(kStripRows, box.top - y);
      for (int x = box.left; x < box.right; x += kLanes) {
        const Int column = lane + x;
        visit(Strip<VectorTeam>{
            .column = column, .live = column < box.right, .x = x, .y = y, .rows = rows});
      }
    }
  }

  template <class Visit>
  SORTIE_INLINE static void for_each_index(int count, const Visit& visit) {
    for (int index = 0; index < count; ++index) visit(index);
  }

  template <class Action>
  SORTIE_INLINE static void once(const Action& action) {
    action();
  }

  SORTIE_INLINE static Int load(const std::int32_t* words) {
    return hn::LoadU(Tag<std::int32_t>(), words);
  }
  SORTIE_INLINE static void store(std::int32_t* words, Int value) {
    hn::StoreU(value.raw, Tag<std::int32_t>(), words);
  }

  SORTIE_INLINE static std::int32_t sum(std::int32_t of_member) { return of_member; }
  SORTIE_INLINE static std::int32_t sum(Int value) {
    return hn::GetLane(hn::SumOfLanes(Tag<std::int32_t>(), value.raw));
  }
  SORTIE_INLINE static std::int64_t sum(const Total& total) { return total.sum(); }
  SORTIE_INLINE static std::int32_t least(std::int32_t of_member) { return of_member; }
  SORTIE_INLINE static std::int32_t least(Int value) {
    return hn::GetLane(hn::MinOfLanes(Tag<std::int32_t>(), value.raw));
  }

  SORTIE_INLINE static std::int32_t claim(std::int32_t* counter) { return (*counter)++; }

  SORTIE_INLINE static void sort(std::uint64_t* keys, int count) {
    // The lambda makes this std::sort our own instruction set's, which no other shares.
    if (count > 1)
      std::sort(keys, keys + count, [](std::uint64_t a, std::uint64_t b) { return a < b; });
  }
};

}  // namespace sortie::cpu::SORTIE_ISA
