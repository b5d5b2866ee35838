#pragma once

// The entropy that J is made of, equation (5). Every look works it out for its whole footprint.

#include <array>
#include <cstdint>

#include "kernels/core/fixed_sum.hpp"
#include "kernels/missions/search/belief/log_odds.hpp"

namespace sortie {

inline constexpr float kEntropyUnitsPerNat = 0x1p26F;
/// The changes of so many tiles can be added in 32-bit lanes, with two cells to a lane.
inline constexpr int kMostTilesInASum = 23;

/// The entropy in units of 2^-26 nats, within 2e-5 of its value, and with no division. It is a
/// minimax fit of the form t·(P(t) + |ℓ|·Q(t)), where t is the odds.
template <class Int>
SORTIE_INLINE auto quick_entropy(Int certainty) {
  constexpr float kP = kEntropyUnitsPerNat;
  constexpr float kQ = kEntropyUnitsPerNat / math::kOne;
  const auto t = math::fixed_exp2_negative<math::Accuracy::kFiveDigits>(certainty);
  const auto p = math::polynomial(t, 0.9998068965F * kP, -0.6641993012F * kP, -1.4850604130F * kP,
                                  1.8426054148F * kP);
  const auto q = math::polynomial(t, 0.6931547574F * kQ, -0.6694507549F * kQ, 1.3335433028F * kQ,
                                  0.4355363635F * kQ);
  return t * multiply_add(to_float(certainty), q, p);
}

/// For 16-bit beliefs, the entropy is a parabola for each 0.75 nats of |ℓ|, times a scale. It is
/// within 0.25% and one unit. The last piece, from 23 nats on, is zero.
struct EntropyPieces {
  static constexpr int kCount = 32;
  using Row = std::array<std::int16_t, kCount>;
  enum Term : std::uint8_t { kConstant, kLinear, kSquare, kScale };

  std::array<Row, 4> rows{};
  std::int32_t per_65536_units = 170;  // So many pieces. It must be even.

  /// `term(which, piece)` reads the rows.
  template <class Int, class ReadTerm>
  SORTIE_INLINE static auto entropy(Int certainty, Int per_65536_units, const ReadTerm& term) {
    const Int piece = min(rounded_product(certainty, per_65536_units >> 1), Int(kCount - 1));
    const Int along = wrapped_product(certainty, per_65536_units);  // From -1 to 1, times 2^15.
    const Int slope = rounded_product(term(kSquare, piece), along) + term(kLinear, piece);
    return product_terms(rounded_product(slope, along) + term(kConstant, piece),
                         term(kScale, piece));
  }
};

/// The sum of lanes that each fit 32 bits.
template <class Team, class Int>
SORTIE_INLINE std::int64_t long_sum(const Team& team, Int lanes) {
  return (std::int64_t{team.sum(lanes >> 16)} << 16) + team.sum(lanes & 0xFFFF);
}

/// Replaces the entropies that tiles have stored, and adds up the changes exactly.
template <TileTeam Team, class Belief>
class EntropyChange;

template <TileTeam Team>
class EntropyChange<Team, CoarseBelief> {
 public:
  using Certainty = Team::template Cells<CoarseBelief>;

  SORTIE_INLINE EntropyChange(const Team& team, const EntropyPieces& pieces)
      : team_(team),
        per_65536_units_(pieces.per_65536_units),
        rows_(generated<4>([&](std::size_t row) SORTIE_LAMBDA {
          return team.small_table(pieces.rows[row].data());
        })) {}

  SORTIE_INLINE void replace(std::int32_t* stored, Certainty certainty) {
    const auto entropy = EntropyPieces::entropy(
        certainty, per_65536_units_,
        [&](int row, Certainty piece) SORTIE_LAMBDA { return team_.look_up(rows_[row], piece); });
    change_ = change_ + (entropy - team_.exchange_terms(stored, entropy));
  }
  [[nodiscard]] SORTIE_INLINE FixedSum sum() const { return {.whole = long_sum(team_, change_)}; }

 private:
  Team team_;
  Certainty per_65536_units_;
  std::array<decltype(Team().small_table(nullptr)), 4> rows_;
  Team::ProductTerms change_ = 0;
};

template <TileTeam Team>
class EntropyChange<Team, LogOdds> {
 public:
  using Int = Team::template Cells<std::int32_t>;

  SORTIE_INLINE EntropyChange(const Team& team, const EntropyPieces& /*pieces*/) : team_(team) {}

  SORTIE_INLINE void replace(std::int32_t* stored, Int certainty) {
    const auto before = float_from_bits(team_.load_tile(stored));
    const auto after = quick_entropy(certainty);
    team_.store_tile(stored, float_bits(after));
    whole_ = whole_ + (truncate(after) - truncate(before));
    fine_ = fine_ + (fine_part(after) - fine_part(before));
  }
  [[nodiscard]] SORTIE_INLINE FixedSum sum() const {
    return {.whole = long_sum(team_, whole_), .fine = long_sum(team_, fine_)};
  }

 private:
  Team team_;
  Int whole_ = 0, fine_ = 0;
};

}  // namespace sortie
