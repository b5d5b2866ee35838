#pragma once

// The starts of one anchor in one cell of heading and turn. A mate in the anchor's row gives the
// spacing; a neighbour in the next row gives the row spacing and the shift.

#include <array>

#include "kernels/missions/minefield/optimizer/start_table.hpp"

namespace sortie::minefield {

inline constexpr int kMates = 2;  // This many of the nearest suitable points are tried as mates.
inline constexpr int kMateSteps = 2;   // A mate is the next mine, or the one after a miss.
inline constexpr int kNeighbours = 3;  // For each mate.
inline constexpr int kStartsPerCell = kMates * kMateSteps * kNeighbours;

struct StartCell {
  int anchor;
  Pair<float> heading;
  float turn;
  float anchor_column;
};

/// A guess at the pattern, and the three points behind it.
struct Start {
  struct Seed {
    int rank;
    float row, column;
  };

  RowOffset<float> origin;
  float spacing, row_spacing, shift;
  std::array<Seed, kSeeds> seeds;

  SORTIE_INLINE void write(const StartTable& table, int index, const StartCell& cell) const {
    const auto set = [&](int field, float value) SORTIE_LAMBDA { table.set(field, index, value); };
    set(kOriginX, origin.along);
    set(kOriginY, origin.across);
    set(kHeading, 0);
    set(kSpacing, spacing);
    set(kRowSpacing, row_spacing);
    set(kShift, shift);
    set(kTurn, cell.turn);
    set(kAnchor, to_float(cell.anchor));
    set(kCos, cell.heading.x);
    set(kSin, cell.heading.y);
    SORTIE_UNROLL
    for (int seed = 0; seed < kSeeds; ++seed) {
      set(StartTable::seed_field(seed, kRank), to_float(seeds[seed].rank));
      set(StartTable::seed_field(seed, kRow), seeds[seed].row);
      set(StartTable::seed_field(seed, kColumn), seeds[seed].column);
    }
  }
};

// Each search below ends before anything is done with what it found, so that a warp's threads,
// whose searches differ in length, do that together.

/// Gives a start that has its anchor and mate the first suitable neighbour after the one that it
/// has. False if there is none.
SORTIE_INLINE bool take_next_neighbour(Start& start, const StartCell& cell, const Patches& patches,
                                       const FitSettings& settings) {
  constexpr float kColumnBias = 0.4F;  // In columns; 0.5 would round down exactly.
  const float per_spacing = 1 / start.spacing;
  for (int rank = start.seeds[2].rank + 1; rank < patches.count; ++rank) {
    const RowOffset<float> point = patches.place(cell.anchor, rank, cell.heading);
    // The last column that is not clearly ahead of the point, so the shift is mostly positive.
    const float steps = multiply_add(point.along, per_spacing, cell.anchor_column - kColumnBias);
    const float column = rounded(min(max(steps, 0.0F), to_float(settings.max_columns - 1)));
    const RowOffset<float> arc = rough_arc(column, cell.turn);
    const float across = point.across - start.origin.across - start.spacing * arc.across;
    start.row_spacing = ::fabsf(across);
    start.shift = point.along - start.origin.along - start.spacing * arc.along;
    start.seeds[2] = {.rank = rank, .row = across > 0 ? 1.0F : -1.0F, .column = column};
    if (rank != start.seeds[1].rank && settings.admits_spacing(start.row_spacing) &&
        ::fabsf(start.shift) <= start.spacing)
      return true;
  }
  return false;
}

/// Tests points as the mine that lies some steps after the anchor.
class MateTest {
 public:
  SORTIE_INLINE MateTest(const StartCell& cell, const GrowthRules& rules, int steps)
      : column_(cell.anchor_column + to_float(steps)),
        twice_placement_(2 * rules.placement_variance),
        turn_variance_(rules.turn_variance * (cell.anchor_column + 0.75F + to_float(steps) / 4)),
        cell_width_(rules.heading_sd + rules.turn_sd * (cell.anchor_column + column_ + 1) / 2) {
    const RowOffset<float> anchor = rough_arc(cell.anchor_column, cell.turn);
    const RowOffset<float> arc = rough_arc(column_, cell.turn);
    spacing_per_along_ = only_if(column_ <= rules.last_column, 1 / (arc.along - anchor.along));
    across_per_spacing_ = arc.across - anchor.across;
  }

  /// The spacing that the point implies, or 0 if it cannot be that mine.
  [[nodiscard]] SORTIE_INLINE float spacing_for(RowOffset<float> point,
                                                const FitSettings& settings) const {
    constexpr float kGateSds = 2.5F;  // A wider gate loses fewer true mates, and admits more false.
    const float spacing = point.along * spacing_per_along_;
    // It may be off the arc by the width of the cell, and by the noise of both points.
    const float beyond_cell = max(
        ::fabsf(point.across - spacing * across_per_spacing_) - point.along * cell_width_, 0.0F);
    const float variance =
        multiply_add(point.along * point.along, turn_variance_, twice_placement_);
    return only_if(point.along > 0 && beyond_cell * beyond_cell <= kGateSds * kGateSds * variance &&
                       settings.admits_spacing(spacing),
                   spacing);
  }

 private:
  float column_, twice_placement_, turn_variance_, cell_width_;
  float spacing_per_along_ = 0, across_per_spacing_ = 0;
};

/// Calls `visit(start)` at most kStartsPerCell times.
template <class Visit>
SORTIE_INLINE void for_each_start(const StartCell& cell, const Patches& patches,
                                  const GrowthRules& rules, const FitSettings& settings,
                                  const Visit& visit) {
  const RowOffset<float> anchor = rough_arc(cell.anchor_column, cell.turn);
  const MateTest next_mine(cell, rules, 1);
  const MateTest after_a_miss(cell, rules, 2);
  int rank = 0;
  SORTIE_ROLLED
  for (int mate = 0; mate < kMates; ++mate) {
    float if_next = 0;
    float if_later = 0;
    while (if_next == 0 && if_later == 0 && ++rank < patches.count) {
      const RowOffset<float> point = patches.place(cell.anchor, rank, cell.heading);
      if_next = next_mine.spacing_for(point, settings);
      if_later = after_a_miss.spacing_for(point, settings);
    }
    SORTIE_ROLLED
    for (int steps = 1; steps <= kMateSteps; ++steps) {
      Start start{};
      start.spacing = steps == 1 ? if_next : if_later;
      start.origin = {.along = -start.spacing * anchor.along,
                      .across = -start.spacing * anchor.across};
      start.seeds[0] = {.rank = 0, .row = 0, .column = cell.anchor_column};
      start.seeds[1] = {.rank = rank, .row = 0, .column = cell.anchor_column + to_float(steps)};
      SORTIE_ROLLED
      for (int k = 0; k < kNeighbours && start.spacing > 0 &&
                      take_next_neighbour(start, cell, patches, settings);
           ++k)
        visit(start);
    }
  }
}

}  // namespace sortie::minefield
