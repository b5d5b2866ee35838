#pragma once

#include <cstdint>
#include <limits>

#include "kernels/search/geometry.hpp"

namespace sortie::search {

inline constexpr std::int32_t kNoScore = std::numeric_limits<std::int32_t>::max();

struct ScoredCell {
  std::int32_t score = kNoScore;
  CellId cell = kNoCell;

  [[nodiscard]] SORTIE_INLINE bool exists() const { return score != kNoScore; }
  [[nodiscard]] SORTIE_INLINE bool beats(ScoredCell other) const {
    return score < other.score || (score == other.score && cell < other.cell);
  }
};

/// The cell of `box` with the lowest `score_row(strip, y)`. A tie goes to the lowest cell index.
template <class Team, class ScoreRow>
SORTIE_INLINE ScoredCell lowest_scoring(const Team& team, Box box, const ScoreRow& score_row) {
  using Int = Team::Int;
  Int best_score = kNoScore;
  Int best_cell = kNoCell;
  team.for_each_strip(box, [&](const Strip<Team>& strip) SORTIE_LAMBDA {
    Int score = kNoScore;
    Int row = 0;
    for (int y = strip.y; y < strip.y + strip.rows; ++y) {
      const Int next = score_row(strip, y);
      row = select(next < score, Int(cell_id(0, y)), row);
      score = lesser(next, score);
    }
    const Int cell = row + strip.column;
    const auto better =
        strip.live && (score < best_score || (score == best_score && cell < best_cell));
    best_score = select(better, score, best_score);
    best_cell = select(better, cell, best_cell);
  });
  const std::int32_t score = team.least(best_score);
  if (score == kNoScore) return {};
  return {.score = score, .cell = team.least(select(best_score == score, best_cell, Int(kNoCell)))};
}

}  // namespace sortie::search
