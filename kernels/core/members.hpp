#pragma once

// What the members of a team keep apart from each other. Index i of a team's loop is always on
// member i mod kMembers.

#include <array>
#include <cstddef>
#include <cstdint>

#include "kernels/core/arena.hpp"
#include "kernels/core/team.hpp"

namespace sortie {

/// A local variable for each of up to kMostMembers indices, held by the member of that index.
template <class Team, class T>
class PerIndex {
 public:
  SORTIE_INLINE T& operator[](int index) {
    return values_[kEach == 1 ? 0 : index / Team::kMembers];
  }

 private:
  static constexpr int kEach = kMostMembers / Team::kMembers;

  std::array<T, kEach> values_{};
};

/// One member's array of T, which is a struct of `Number`s or of their lanes. The arrays of a
/// warp's threads are interleaved, so that the threads read neighbouring addresses together.
template <class Team, class Number, class T>
class MemberArray {
 public:
  SORTIE_INLINE MemberArray(std::byte* memory, int member)
      : numbers_(reinterpret_cast<Number*>(memory) + member) {}

  SORTIE_INLINE void put(int index, const T& value) const {
    if constexpr (Team::kMembers == 1) {
      reinterpret_cast<T*>(numbers_)[index] = value;
    } else {
      const auto fields = same_bits<std::array<Number, kFields>>(value);
      Number* first = numbers_ + index * (kFields * Team::kMembers);
      SORTIE_UNROLL
      for (int field = 0; field < kFields; ++field) first[field * Team::kMembers] = fields[field];
    }
  }

  [[nodiscard]] SORTIE_INLINE decltype(auto) operator[](int index) const {
    if constexpr (Team::kMembers == 1) {
      return reinterpret_cast<const T*>(numbers_)[index];
    } else {
      const Number* first = numbers_ + index * (kFields * Team::kMembers);
      return same_bits<T>(generated<kFields>(
          [&](std::size_t field) SORTIE_LAMBDA { return first[field * Team::kMembers]; }));
    }
  }

 private:
  // NOLINTNEXTLINE(bugprone-sizeof-expression): T may be a single Number.
  static constexpr int kFields = sizeof(T) / sizeof(Number);

  Number* numbers_;
};

/// Room for every member's array, on any team.
class MemberArrays {
 public:
  /// `bytes` is the size of one array whose elements have no lanes.
  SORTIE_INLINE MemberArrays(Arena& arena, std::int64_t bytes)
      : memory_(arena.take<std::byte>(kMostMembers * bytes + kAlignment)) {}

  /// That of the member that has this index of a loop.
  template <class Team, class Number, class T>
  [[nodiscard]] SORTIE_INLINE MemberArray<Team, Number, T> of_index(int index) const {
    const std::size_t padding = -reinterpret_cast<std::uintptr_t>(memory_) % kAlignment;
    return {memory_ + padding, index % Team::kMembers};
  }

 private:
  static constexpr int kAlignment = 128;  // A GPU's cache line, which suits any CPU's vectors too.

  std::byte* memory_;
};

}  // namespace sortie
