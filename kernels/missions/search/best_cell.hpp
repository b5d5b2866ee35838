#pragma once

#include <cstdint>
#include <limits>

#include "kernels/missions/search/geometry.hpp"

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

/// The lowest score that the lanes are offered. A tie goes to the lowest cell index.
template <LaneTeam Team>
class Lowest {
 public:
  using Int = Team::Int;

  SORTIE_INLINE void offer(Int score, Int cell) {
    const auto better = score < score_ || (score == score_ && cell < cell_);
    score_ = min(score, score_);
    cell_ = select(better, cell, cell_);
  }

  [[nodiscard]] SORTIE_INLINE ScoredCell of(const Team& team) const {
    const std::int32_t score = team.least(score_);
    if (score == kNoScore) return {};
    return {.score = score, .cell = team.least(select(score_ == score, cell_, Int(kNoCell)))};
  }

 private:
  Int score_ = kNoScore;
  Int cell_ = kNoCell;
};

/// The cell of `box` with the lowest `score_row(strip, y)`.
template <LaneTeam Team, class ScoreRow>
SORTIE_INLINE ScoredCell lowest_scoring(const Team& team, Box box, const ScoreRow& score_row) {
  using Int = Team::Int;
  Lowest<Team> lowest;
  team.for_each_strip(box, [&](const Strip<Team>& strip) SORTIE_LAMBDA {
    Int score = kNoScore;
    Int cell = kNoCell;
    Int each = cell_id(strip.column, strip.y);
    for (int y = strip.y; y < strip.y + strip.rows; ++y, each = cell_id(each, 1)) {
      const Int next = score_row(strip, y);
      cell = select(next < score, each, cell);
      score = min(next, score);
    }
    lowest.offer(select(strip.live, score, Int(kNoScore)), cell);
  });
  return lowest.of(team);
}

}  // namespace sortie::search
