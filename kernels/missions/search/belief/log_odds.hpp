#pragma once

// A LogOdds is log2 odds in units of 2^-23. As integers, looks add up the same in any order.

#include <cstdint>
#include <type_traits>

#include "kernels/core/math.hpp"
#include "kernels/core/tile.hpp"

namespace sortie {

using LogOdds = std::int32_t;

inline constexpr double kUnitsPerNat = math::kOne / math::kLn2;
inline constexpr double kSaturationNats = 64;

inline constexpr auto kSaturation = static_cast<LogOdds>(kSaturationNats * kUnitsPerNat) & -4;

/// A search keeps its beliefs as a `Belief`: a LogOdds, or 16 bits in units of 1/512 nat, whose own
/// limit is then the saturation.
using CoarseBelief = std::int16_t;
inline constexpr double kCoarseUnitsPerNat = 512;

template <class Belief>
inline constexpr bool kIsCoarse = std::is_same_v<Belief, CoarseBelief>;
template <class Belief>
inline constexpr std::int32_t kMostBelief = kIsCoarse<Belief> ? INT16_MAX : kSaturation;
template <class Belief>
inline constexpr float kLogOddsPerUnit = kIsCoarse<Belief> ? kUnitsPerNat / kCoarseUnitsPerNat : 1;

template <class Belief, class Int>
SORTIE_INLINE auto as_log_odds(Int belief) {
  if constexpr (kIsCoarse<Belief>) {
    return truncate(to_float(as_int32(belief)) * kLogOddsPerUnit<Belief>);
  } else {
    return belief;
  }
}

/// The nearest belief, in 32 bits. Opposite log-odds give opposite beliefs, so they still cancel.
template <class Belief, class Int>
SORTIE_INLINE Int as_belief(Int log_odds) {
  if constexpr (kIsCoarse<Belief>) {
    const Int size = min(truncate(to_float(abs(log_odds)) * (1 / kLogOddsPerUnit<Belief>)+0.5F),
                         Int(kMostBelief<Belief>));
    return select(log_odds < 0, -size, size);
  } else {
    return log_odds;
  }
}

/// Bayes' rule, equations (3) and (4). In log-odds it is an addition.
template <class Belief = LogOdds, class Int>
SORTIE_INLINE Int after_look(Int belief, Int log_likelihood_ratio) {
  return saturated_sum(belief, log_likelihood_ratio, kMostBelief<Belief>);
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

}  // namespace sortie
