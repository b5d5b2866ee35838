#pragma once

// Beliefs are log2 odds in units of 2^-23. As integers, looks add up the same in any order.

#include <cstdint>

#include "kernels/core/math.hpp"

namespace sortie {

using LogOdds = std::int32_t;

inline constexpr double kUnitsPerNat = math::kOne / math::kLn2;
inline constexpr double kSaturationNats = 64;

/// Class beliefs keep two flags in their lowest bits, so they move in multiples of this.
inline constexpr LogOdds kLeastEvidence = 4;
inline constexpr LogOdds kSaturation =
    static_cast<LogOdds>(kSaturationNats * kUnitsPerNat) & -kLeastEvidence;

/// The log-odds against an event of probability q ≤ 1/2.
template <class Float>
SORTIE_INLINE auto log_odds_against(Float q) {
  using Int = decltype(truncate(q));
  const Float odds = (1.0F - q) / max(q, Float(0x1p-100F));
  return min(math::fixed_log2(odds), Int(kSaturation));
}

/// Bayes' rule, equations (3) and (4). In log-odds it is an addition.
template <class Int>
SORTIE_INLINE Int after_look(Int belief, Int log_likelihood_ratio) {
  return min(max(belief + log_likelihood_ratio, Int(-kSaturation)), Int(kSaturation));
}

template <class Float>
struct ErrorAndEntropy {
  Float error;    // min(p, 1 - p).
  Float entropy;  // Equations (5) and (6), in nats.
};

/// What remains unknown at |log-odds| `certainty`, to float accuracy however small it is.
template <class Int>
SORTIE_INLINE auto error_and_entropy(Int certainty) {
  const auto odds = math::fixed_exp2_negative<math::Accuracy::kFull>(certainty);
  const auto error = odds / (odds + 1.0F);
  const auto nats = to_float(certainty) * static_cast<float>(1 / kUnitsPerNat);
  return ErrorAndEntropy<std::remove_const_t<decltype(error)>>{
      error, multiply_add(nats, error, math::log1p(odds))};
}

inline constexpr float kEntropyUnitsPerNat = 0x1p28F;  // Eight rows' worth still fits 32 bits.

/// The entropy in units of 2^-28 nats, within 2e-5 of its value, and with no division. It is a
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

}  // namespace sortie
