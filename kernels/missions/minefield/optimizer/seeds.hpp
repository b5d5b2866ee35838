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
  float cos, sin;  // Of the heading.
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

  SORTIE_INLINE void write(const StartTable& table, int index, const StartCell& cell,
                           const Patch& patch) const {
    const auto set = [&](int field, float value) SORTIE_LAMBDA { table.set(field, index, value); };
    set(kOriginX, origin.along);
    set(kOriginY, origin.across);
    set(kHeading, 0);
    set(kSpacing, spacing);
    set(kRowSpacing, row_spacing);
    set(kShift, shift);
    set(kTurn, cell.turn);
    set(kCos, cell.cos);
    set(kSin, cell.sin);
    SORTIE_UNROLL
    for (int seed = 0; seed < kSeeds; ++seed) {
      const RowOffset<float> place = patch.place(seeds[seed].rank, cell.cos, cell.sin);
      set(StartTable::seed_field(seed, kRank), to_float(seeds[seed].rank));
      set(StartTable::seed_field(seed, kAlong), place.along);
      set(StartTable::seed_field(seed, kAcross), place.across);
      set(StartTable::seed_field(seed, kRow), seeds[seed].row);
      set(StartTable::seed_field(seed, kColumn), seeds[seed].column);
    }
  }
};

/// Completes a start that has its anchor and mate, once for each of the nearest neighbours.
template <class Visit>
SORTIE_INLINE void for_each_neighbour(Start start, const StartCell& cell, const Patch& patch,
                                      const FitSettings& settings, const Visit& visit) {
  constexpr float kColumnBias = 0.4F;  // In columns; 0.5 would round down exactly.
  for (int rank = 1, found = 0; rank < patch.count && found < kNeighbours; ++rank) {
    const RowOffset<float> point = patch.place(rank, cell.cos, cell.sin);
    // The last column that is not clearly ahead of the point, so the shift is mostly positive.
    const float steps = cell.anchor_column + point.along / start.spacing;
    const float column =
        rounded(min(max(steps - kColumnBias, 0.0F), to_float(settings.max_columns - 1)));
    const RowOffset<float> arc = rough_arc(column, cell.turn);
    const float across = point.across - start.origin.across - start.spacing * arc.across;
    start.row_spacing = ::fabsf(across);
    start.shift = point.along - start.origin.along - start.spacing * arc.along;
    if (rank == start.seeds[1].rank || !settings.admits_spacing(start.row_spacing) ||
        ::fabsf(start.shift) > start.spacing)
      continue;
    start.seeds[2] = {.rank = rank, .row = across > 0 ? 1.0F : -1.0F, .column = column};
    visit(start);
    ++found;
  }
}

/// Calls `visit(start)` at most kStartsPerCell times.
template <class Visit>
SORTIE_INLINE void for_each_start(const StartCell& cell, const Patch& patch,
                                  const GrowthRules& rules, const FitSettings& settings,
                                  const Visit& visit) {
  constexpr float kGateSds = 2.5F;  // A wider gate loses fewer true mates, and admits more false.
  const float first = cell.anchor_column;
  const RowOffset<float> anchor = rough_arc(first, cell.turn);
  for (int rank = 1, mates = 0; rank < patch.count && mates < kMates; ++rank) {
    const auto [along, across] = patch.place(rank, cell.cos, cell.sin);
    if (along <= 0) continue;
    bool is_mate = false;
    SORTIE_UNROLL
    for (int steps = 1; steps <= kMateSteps; ++steps) {
      const float column = first + to_float(steps);
      const RowOffset<float> arc = rough_arc(column, cell.turn);
      const float spacing = along / (arc.along - anchor.along);
      if (column > rules.last_column || !settings.admits_spacing(spacing)) continue;
      // It may be off the arc by the noise of both points, and by the width of the cell.
      const float variance =
          2 * rules.placement_variance +
          along * along * rules.turn_variance * (first + 0.75F + to_float(steps) / 4);
      const float gate = kGateSds * ::sqrtf(variance) +
                         along * (rules.heading_sd + rules.turn_sd * (first + column + 1) / 2);
      if (::fabsf(across - spacing * (arc.across - anchor.across)) > gate) continue;
      is_mate = true;
      Start start{};
      start.origin = {.along = -spacing * anchor.along, .across = -spacing * anchor.across};
      start.spacing = spacing;
      start.seeds[0] = {.rank = 0, .row = 0, .column = first};
      start.seeds[1] = {.rank = rank, .row = 0, .column = column};
      for_each_neighbour(start, cell, patch, settings, visit);
    }
    mates += static_cast<int>(is_mate);
  }
}

}  // namespace sortie::minefield
