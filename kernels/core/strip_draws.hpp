#pragma once

// A draw for each cell of a box. One Philox block serves a strip's column, at any number of lanes.

#include "kernels/core/draws.hpp"
#include "kernels/core/team.hpp"

namespace sortie {

template <class Int>
SORTIE_INLINE auto place_of_column(Int x, int y) {
  return as_unsigned(x + (y << 16));
}

template <class Team>
SORTIE_INLINE auto strip_draws(const Draws& draws, Purpose purpose, std::int64_t step,
                               const Strip<Team>& strip) {
  return eight_draws(draws.block(purpose, step, place_of_column(strip.column, strip.y)));
}

/// Calls `visit(strip, its draws)`. A CPU draws for two strips at once, in little more time.
template <class Team, class Visit>
SORTIE_INLINE void for_each_drawn_strip(const Team& team, const Draws& draws, Purpose purpose,
                                        std::int64_t step, Box box, const Visit& visit) {
  if constexpr (Team::kHidesLatency) {
    team.for_each_strip(box, [&](const Strip<Team>& strip) SORTIE_LAMBDA {
      visit(strip, strip_draws(draws, purpose, step, strip));
    });
  } else {
    for (int y = box.bottom; y < box.top; y += 2 * kStripRows) {
      team.for_each_strip(
          {.left = box.left, .bottom = y, .right = box.right, .top = y + 1},
          [&](Strip<Team> strip) SORTIE_LAMBDA {
            const auto blocks =
                draws.blocks(purpose, step,
                             std::array{place_of_column(strip.column, y),
                                        place_of_column(strip.column, y + kStripRows)});
            for (int half = 0; half < 2 && strip.y < box.top; ++half, strip.y += kStripRows) {
              strip.rows = min(kStripRows, box.top - strip.y);
              visit(strip, eight_draws(blocks[half]));
            }
          });
    }
  }
}

}  // namespace sortie
