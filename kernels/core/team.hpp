#pragma once

// A team is the set of lanes that flies one mission: a CPU thread's vector, or a warp. A
// member is one thread of it. Outside the team's loops, every member runs the same code on the same
// values. The loops, `once` and `sort` hold all the barriers, so mission code has none.

#include <array>
#include <concepts>
#include <cstdint>

#include "kernels/core/scalar_lanes.hpp"

namespace sortie {

inline constexpr int kStripRows = 8;  // One Philox block serves a strip's column.
inline constexpr int kMostLanes =
    16;  // A load or store may overhang its box by up to this many words.
inline constexpr int kMostMembers = 32;

/// The cells [left, right) × [bottom, top).
struct Box {
  int left = 0, bottom = 0, right = 0, top = 0;

  [[nodiscard]] SORTIE_INLINE int width() const { return right - left; }
  [[nodiscard]] SORTIE_INLINE int height() const { return top - bottom; }
  [[nodiscard]] SORTIE_INLINE int area() const { return width() * height(); }

  [[nodiscard]] SORTIE_INLINE bool contains(int x, int y) const {
    return x >= left && x < right && y >= bottom && y < top;
  }
  /// The cells of both. It may be empty.
  [[nodiscard]] SORTIE_INLINE Box within(Box other) const {
    const int first_x = max(left, other.left);
    const int first_y = max(bottom, other.bottom);
    return {.left = first_x,
            .bottom = first_y,
            .right = max(min(right, other.right), first_x),
            .top = max(min(top, other.top), first_y)};
  }
};

/// Stands for the body of a loop in the concept below.
struct AnyBody {
  template <class... Arguments>
  SORTIE_INLINE void operator()(const Arguments&... /*arguments*/) const {}
};

template <class Team>
concept LaneTeam = requires(const Team& team, Team::Int lanes, std::int32_t* words,
                            std::uint64_t* keys, AnyBody body) {
  // Like Int, these have one uint32, float or bool for each lane.
  typename Team::Word;
  typename Team::Float;
  typename Team::Mask;
  { Team::kMembers } -> std::convertible_to<int>;

  team.for_each_strip(Box{}, body);  // All of the box, in any order.
  team.for_each_index(0, body);      // Each index below the count, on one member.
  team.once(body);                   // On one member, which is how a team writes a single value.
  team.sort(keys, 0);                // Ascending.

  // The lanes' consecutive words, inside a strip.
  { Team::load(words) } -> std::same_as<typename Team::Int>;
  Team::store(words, lanes);

  // Over all lanes, and known to every member.
  { team.sum(lanes) } -> std::same_as<std::int32_t>;
  { team.least(lanes) } -> std::same_as<std::int32_t>;

  // Adds a count to a word and returns what it held, which is safe inside a loop.
  { Team::claim(words, 1) } -> std::same_as<std::int32_t>;
};

/// Up to eight rows of as many columns as one member has lanes.
template <class Team>
struct Strip {
  Team::Int column;  // Each lane's x.
  Team::Mask live;   // False for lanes past the box, whose cells must be left as they are.
  int x, y;          // Of the first lane's first cell.
  int rows;

  /// Writes the live lanes alone.
  SORTIE_INLINE void store(std::int32_t* words, Team::Int value) const {
    Team::store(words, select(live, value, Team::load(words)));
  }

  /// A GPU must unroll it, to keep the rows' draws in registers. A CPU would run out of them.
  template <class Visit>
  SORTIE_INLINE void for_each_row(const Visit& visit) const {
    if constexpr (Team::kHidesLatency) {
      SORTIE_UNROLL
      for (int row = 0; row < kStripRows; ++row) {
        if (row >= rows) break;
        visit(row);
      }
    } else {
      for (int row = 0; row < rows; ++row) visit(row);
    }
  }
};

}  // namespace sortie
