#pragma once

#include <cstdint>
#include <limits>

#include "kernels/missions/search/scenario/geometry.hpp"

namespace sortie::search {

inline constexpr std::int32_t kNoScore = std::numeric_limits<std::int32_t>::max();

struct ScoredCell {
  std::int32_t score = kNoScore;
  CellId cell = kNoCell;

  [[nodiscard]] SORTIE_INLINE bool exists() const { return score != kNoScore; }
};

/// A tie goes to the lowest cell index.
SORTIE_INLINE ScoredCell lower_of(ScoredCell a, ScoredCell b) {
  const auto key = [](ScoredCell own) SORTIE_LAMBDA {
    return (std::int64_t{own.score} << 32) + as_unsigned(own.cell);
  };
  const std::int64_t least = min(key(a), key(b));
  return {.score = static_cast<std::int32_t>(least >> 32), .cell = static_cast<CellId>(least)};
}

/// The cell with the lowest score, among tiles that are offered in the order of `for_each_tile`. A
/// tie goes to the lowest cell index.
template <TileTeam Team>
class LowestCell {
 public:
  using Ints = Team::template Cells<std::int32_t>;

  SORTIE_INLINE explicit LowestCell(const Team& team) : team_(team) {}

  SORTIE_INLINE void offer(TileIndex tile, Bits cells, Ints scores) {
    const auto better = team_.template mask<std::int32_t>(cells) && scores < scores_;
    scores_ = select(better, scores, scores_);
    corners_ = select(better, Ints(cell_id(tile.x(), tile.y())), corners_);
  }

  [[nodiscard]] SORTIE_INLINE ScoredCell best() const {
    const std::int32_t score = team_.least(scores_);
    const Ints cells = corners_ + cell_id(team_.template cell_x<std::int32_t>(),
                                          team_.template cell_y<std::int32_t>());
    const CellId cell = team_.least(select(scores_ == Ints(score), cells, Ints(kNoCell)));
    return {.score = score, .cell = score == kNoScore ? kNoCell : cell};
  }

 private:
  Team team_;
  Ints scores_ = kNoScore;
  Ints corners_ = 0;
};

}  // namespace sortie::search
