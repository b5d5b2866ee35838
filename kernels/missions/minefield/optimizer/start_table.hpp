#pragma once

// Starts, laid out for lanes, and their scoring.

#include <array>
#include <cstdint>

#include "kernels/core/arena.hpp"
#include "kernels/core/team.hpp"
#include "kernels/missions/minefield/model/rough_survey.hpp"
#include "kernels/missions/minefield/optimizer/growth.hpp"

namespace sortie::minefield {

/// For each anchor, the offsets of the points that are nearest to it, its own first.
struct Patches {
  const Pair<float>* offsets;  // kPatchPoints for each point of the survey.
  int count;                   // Of those in use.
  bool hold_all_points;

  template <class Int>
  [[nodiscard]] SORTIE_INLINE auto offset(Int anchor, Int rank) const {
    return gather_fields(offsets, anchor * kPatchPoints + rank);
  }
  /// In the frame of a heading.
  template <class Int, class Float>
  [[nodiscard]] SORTIE_INLINE RowOffset<Float> place(Int anchor, Int rank,
                                                     Pair<Float> heading) const {
    const Pair<Float> own = offset(anchor, rank);
    return {.along = dot(heading, own), .across = dot(left(heading), own)};
  }
};

/// A point of the patch and the slot that a start puts it in: the anchor, a mate further along its
/// row, or a neighbour in the next row.
enum SeedField : std::uint8_t { kRank, kRow, kColumn };
inline constexpr int kSeedFields = kColumn + 1;
inline constexpr int kSeeds = 3;

/// The fields of a start, which follow those of its first guess at the parameters.
enum StartField : std::uint8_t {
  kAnchor = kStartParameters,
  kCos = kAnchor + 1,
  kSin = kCos + 1,
  kFirstSeed = kSin + 1,
  kSeededFields = kFirstSeed + kSeeds * kSeedFields,
  // Scoring writes the rest.
  kScore = kSeededFields,
  kFirstRow = kScore + 1,
  kLastRow = kFirstRow + 1,
  kGrown = kLastRow + 1,  // The parameters, once it has taken in the points.
  kStartFields = kGrown + kStartParameters
};

/// A line of floats for each field, with a column for each start.
class StartTable {
 public:
  SORTIE_INLINE StartTable(Arena& arena, int most_starts)
      : stride_(most_starts + kMostLanes),
        words_(arena.take<std::int32_t>(std::int64_t{stride_} * kStartFields)) {}

  SORTIE_INLINE static int seed_field(int seed, SeedField field) {
    return kFirstSeed + seed * kSeedFields + field;
  }

  [[nodiscard]] SORTIE_INLINE std::int32_t* at(int field, int start) const {
    return words_ + std::int64_t{field} * stride_ + start;
  }
  [[nodiscard]] SORTIE_INLINE float get(int field, int start) const {
    return float_from_bits(*at(field, start));
  }
  SORTIE_INLINE void set(int field, int start, float value) const {
    *at(field, start) = float_bits(value);
  }

 private:
  int stride_;
  std::int32_t* words_;
};

/// The slots that each lane's start has filled.
template <LaneTeam Team>
class FilledSlots {
 public:
  using Float = Team::Float;
  using Slot = Growth<Team>::Slot;

  Float count = 0.0F, first_row = 0.0F, last_row = 0.0F, last_column = 0.0F;

  [[nodiscard]] SORTIE_INLINE Team::Mask has(Slot slot) const {
    const Float wanted = code(slot);
    auto found = codes_[0] == wanted;
    for (int entry = 1; entry < entries_; ++entry) found = found || codes_[entry] == wanted;
    return found;
  }

  SORTIE_INLINE void add(Slot slot, Team::Mask where) {
    if (!any_lane(where)) return;
    codes_[entries_++] = select(where, code(slot), Float(kNone));
    count = count + only_if(where, Float(1.0F));
    first_row = min(first_row, only_if(where, slot.row));
    last_row = max(last_row, only_if(where, slot.row));
    last_column = max(last_column, only_if(where, slot.column));
  }

  static constexpr float kFarthestRow = 2 * kPatchPoints;  // From the anchor's.

 private:
  static constexpr float kNone = -1e9F;

  SORTIE_INLINE static Float code(Slot slot) { return slot.column * (4 * kFarthestRow) + slot.row; }

  // An entry for each point that any lane took. A seed of one lane is offered to the others again.
  std::array<Float, kSeeds + kPatchPoints> codes_ = filled<kSeeds + kPatchPoints>(Float(kNone));
  int entries_ = 0;
};

/// How many slots of the rows that are in use lie in both the window and the anchor's patch.
template <LaneTeam Team>
SORTIE_INLINE Team::Float slots_in_view(const Growth<Team>& growth, const FilledSlots<Team>& slots,
                                        const RoughSurvey& survey, const Patches& patches,
                                        typename Team::Int anchor,
                                        Pair<typename Team::Float> heading, int min_columns) {
  using Float = Team::Float;
  using Place = Pair<Float>;
  const BasicWindow<float>& window = survey.window();
  const Place at_anchor = gather_fields(survey.points(), anchor);
  const Place farthest = patches.offset(anchor, typename Team::Int(patches.count - 1));
  const Float radius_squared = patches.hold_all_points ? Float(1e30F) : dot(farthest, farthest);
  const Float last_column = max(slots.last_column, Float(static_cast<float>(min_columns - 1)));
  // A slot's place is its column's in row 0, plus its row's in column 0, less the origin.
  const auto from_anchor = [&](Float row, Float column) SORTIE_LAMBDA {
    const auto [along, across] = growth.place_of({.row = row, .column = column});
    return multiply_add(along, heading, across * left(heading));
  };
  const Place origin = from_anchor(0.0F, 0.0F);
  const Place to_first_row = from_anchor(slots.first_row, 0.0F) - origin;
  const Place to_second_row = from_anchor(slots.first_row + 1.0F, 0.0F) - origin;
  const Place two_rows = from_anchor(2.0F, 0.0F) - origin;
  int rows = 0;
  while (any_lane(slots.first_row + to_float(rows) <= slots.last_row)) ++rows;

  Float count = 0.0F;
  for (int index = 0; any_lane(Float(to_float(index)) <= last_column); ++index) {
    const Float column = to_float(index);
    const Place in_row_zero = from_anchor(0.0F, column);
    Place place = in_row_zero + to_first_row;
    Place next = in_row_zero + to_second_row;
    Float rows_left = select(column <= last_column, slots.last_row - slots.first_row, Float(-1.0F));
    for (int row = 0; row < rows; ++row, rows_left = rows_left - 1.0F) {
      if (const auto is_near = rows_left >= 0.0F && dot(place, place) < radius_squared;
          any_lane(is_near))
        count = select(is_near && window.contains(at_anchor + place), count + 1.0F, count);
      const Place later = place + two_rows;
      place = next;
      next = later;
    }
  }
  return count;
}

/// Grows the starts of one strip, and writes back their parameters, rows and scores.
template <LaneTeam Team>
SORTIE_OUTLINED void score_starts(const Strip<Team>& strip, const StartTable& table,
                                  const Patches& patches, const GrowthRules& rules,
                                  const RoughSurvey& survey, int min_columns) {
  using Float = Team::Float;
  using Int = Team::Int;
  using Slot = Growth<Team>::Slot;
  const auto read = [&](int field) SORTIE_LAMBDA {  // Idle lanes repeat the first.
    return select(strip.live, float_from_bits(Team::load(table.at(field, strip.x))),
                  Float(table.get(field, strip.x)));
  };
  const auto write = [&](int field, Float value) SORTIE_LAMBDA {
    Team::store(table.at(field, strip.x), float_bits(value));
  };
  const auto of_seed = [&](int seed, SeedField field)
                           SORTIE_LAMBDA { return read(StartTable::seed_field(seed, field)); };

  Growth<Team> growth(rules, {read(kOriginX), read(kOriginY), read(kHeading), read(kSpacing),
                              read(kRowSpacing), read(kShift), read(kTurn)});
  const Int anchor = truncate(read(kAnchor));
  const Pair<Float> heading{read(kCos), read(kSin)};
  FilledSlots<Team> slots;
  for (int seed = 0; seed < kSeeds; ++seed) {
    const Slot slot{.row = of_seed(seed, kRow), .column = of_seed(seed, kColumn)};
    growth.absorb(patches.place(anchor, truncate(of_seed(seed, kRank)), heading), slot, strip.live,
                  /*seed=*/true);
    slots.add(slot, strip.live);
  }

  const Float mate = of_seed(1, kRank);
  const Float neighbour = of_seed(2, kRank);
  Float score = 0.0F;
  for (int rank = 1; rank < patches.count; ++rank) {
    const RowOffset<Float> point = patches.place(anchor, Int(rank), heading);
    const Slot slot = growth.slot_nearest(point);
    const auto is_seed = mate == to_float(rank) || neighbour == to_float(rank);
    const auto is_near = max(slot.row, -slot.row) < FilledSlots<Team>::kFarthestRow;
    const auto [accepted, gain] = growth.absorb(
        point, slot, strip.live && is_near && !is_seed && !slots.has(slot), /*seed=*/false);
    slots.add(slot, accepted);
    score = score + gain;
  }

  const Float in_view = slots_in_view(growth, slots, survey, patches, anchor, heading, min_columns);
  write(kScore, score + rules.miss_gain * max(in_view - slots.count, Float(0.0F)));
  write(kFirstRow, slots.first_row);
  write(kLastRow, slots.last_row);
  SORTIE_UNROLL
  for (int k = 0; k < kStartParameters; ++k) write(kGrown + k, growth.parameters()[k]);
}

}  // namespace sortie::minefield
