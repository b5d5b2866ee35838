#pragma once

#include <algorithm>
#include <cstdint>

#include "kernels/core/team.hpp"

namespace sortie {

/// A team of one lane, with which host code can call any part of a kernel.
struct SoloTeam {
  using Int = std::int32_t;
  using Word = std::uint32_t;
  using Float = float;
  using Mask = bool;
  static constexpr int kMembers = 1;
  static constexpr bool kHidesLatency = false;

  template <class Visit>
  static void for_each_strip(Box box, const Visit& visit) {
    for (int y = box.bottom; y < box.top; y += kStripRows) {
      for (int x = box.left; x < box.right; ++x) {
        visit(Strip<SoloTeam>{
            .column = x, .live = true, .x = x, .y = y, .rows = std::min(kStripRows, box.top - y)});
      }
    }
  }

  template <class Visit>
  static void for_each_index(int count, const Visit& visit) {
    for (int index = 0; index < count; ++index) visit(index);
  }

  template <class Action>
  static void once(const Action& action) {
    action();
  }

  static Int load(const Int* word) { return *word; }
  static void store(Int* word, Int value) { *word = value; }
  static Int sum(Int value) { return value; }
  static Int least(Int value) { return value; }
  static Int claim(Int* counter, Int count = 1) { return (*counter += count) - count; }
  static void sort(std::uint64_t* keys, int count) { std::sort(keys, keys + count); }
};

}  // namespace sortie
