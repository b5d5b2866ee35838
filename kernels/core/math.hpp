#pragma once

// Transcendental functions built on exactly rounded operations. The C library's differ between
// processors in the last bit, and one such bit can change the rest of a mission.

#include <cstdint>

#include "kernels/core/scalar_lanes.hpp"

namespace sortie::math {

inline constexpr double kLn2 = 0.6931471805599453;
inline constexpr int kFractionBits = 23;  // Of a float, and of our fixed-point logarithms.
inline constexpr std::int32_t kOne = 1 << kFractionBits;
inline constexpr std::int32_t kFloatOneBits = 127 << kFractionBits;

/// c0 + x·(c1 + x·(...)).
template <class Float, class... Higher>
SORTIE_INLINE Float polynomial(Float x, float constant, Higher... higher) {
  if constexpr (sizeof...(higher) == 0) {
    return Float(constant);
  } else {
    return multiply_add(polynomial(x, higher...), x, Float(constant));
  }
}

/// atanh(z)/z for |z| ≤ 1/3, to float accuracy.
template <class Float>
SORTIE_INLINE Float atanh_ratio(Float z) {
  return polynomial(z * z, 1.0F, 1.0F / 3, 1.0F / 5, 1.0F / 7, 1.0F / 9, 1.0F / 11, 1.0F / 13);
}

/// ln(1 + t) for t in [0, 1].
template <class Float>
SORTIE_INLINE Float log1p(Float t) {
  const Float z = t / (t + 2.0F);
  return (z + z) * atanh_ratio(z);
}

/// log2(x) in units of 2^-23, within 3 units, for a normal x ≥ 1.
template <class Float>
SORTIE_INLINE auto fixed_log2(Float x) {
  const auto bits = float_bits(x) - kFloatOneBits;
  const Float mantissa = float_from_bits((bits & (kOne - 1)) + kFloatOneBits);
  return (bits & -kOne) + truncate(log1p(mantissa - 1.0F) * static_cast<float>(kOne / kLn2));
}

enum class Accuracy : std::uint8_t { kFiveDigits, kFull };

/// 2^-x, for x in [0, 126) in units of 2^-23. The polynomials are minimax fits of 2^f on [0, 1].
template <Accuracy kAccuracy, class Int>
SORTIE_INLINE auto fixed_exp2_negative(Int x) {
  constexpr float kStep = 1.0F / kOne;
  const Int bits = kFloatOneBits - x;
  const auto whole_power = float_from_bits(bits & -kOne);
  const auto f = to_float(bits & (kOne - 1));
  if constexpr (kAccuracy == Accuracy::kFull) {
    return whole_power * polynomial(f * kStep, 1.0F, 6.93146984e-1F, 2.40229836e-1F, 5.54833418e-2F,
                                    9.67884139e-3F, 1.24396845e-3F, 2.17022660e-4F);
  } else {
    return whole_power * polynomial(f, 1.0000025934F, 0.6930038345F * kStep,
                                    0.2414427570F * kStep * kStep,
                                    0.0520114602F * kStep * kStep * kStep,
                                    0.0135341682F * kStep * kStep * kStep * kStep);
  }
}

/// c0 + c1·x + ..., by Estrin's scheme, whose steps do not wait for each other.
template <std::size_t kCount>
SORTIE_INLINE double series_of(double x, const std::array<double, kCount>& terms) {
  if constexpr (kCount == 1) {
    return terms[0];
  } else {
    return series_of(x * x, generated<(kCount + 1) / 2>([&](std::size_t pair) SORTIE_LAMBDA {
                       return 2 * pair + 1 < kCount ? terms[2 * pair] + x * terms[2 * pair + 1]
                                                    : terms[2 * pair];
                     }));
  }
}
template <class... Terms>
SORTIE_INLINE double series(double x, Terms... terms) {
  return series_of(x, std::array<double, sizeof...(terms)>{static_cast<double>(terms)...});
}

/// ln(1 + x) for x in [-1/3, 1/2], in double precision.
SORTIE_INLINE double log1p_near_zero(double x) {
  const double z = x / (2 + x);
  return 2 * z * series_of(z * z, generated<12>([](std::size_t k) SORTIE_LAMBDA {
                             return 1 / (2 * static_cast<double>(k) + 1);
                           }));
}

/// ln(x) for a normal x > 0, in double precision.
SORTIE_INLINE double log(double x) {
  constexpr auto kRootHalfBits = std::int64_t{0x3FE6A09E667F3BCD};
  const std::int64_t exponent = (same_bits<std::int64_t>(x) - kRootHalfBits) >> 52;
  const auto reduced = same_bits<double>(same_bits<std::int64_t>(x) - (exponent << 52));
  return static_cast<double>(exponent) * kLn2 + log1p_near_zero(reduced - 1);
}

/// The nearest whole number, for |x| < 2^51.
SORTIE_INLINE double nearest_whole(double x) { return (x + 0x1.8p52) - 0x1.8p52; }

/// e^x for |x| < 700, in double precision.
SORTIE_INLINE double exp(double x) {
  constexpr double kLn2High =
      6.93147180369123816490e-01;  // Its product with the exponent is exact.
  constexpr double kLn2Low = 1.90821492927058770002e-10;
  const double whole = nearest_whole(x * (1 / kLn2));
  const auto exponent = static_cast<std::int64_t>(whole);
  const double reduced = (x - whole * kLn2High) - whole * kLn2Low;
  const double rest =
      series(reduced, 1, 1.0 / 2, 1.0 / 6, 1.0 / 24, 1.0 / 120, 1.0 / 720, 1.0 / 5040, 1.0 / 40320,
             1.0 / 362880, 1.0 / 3628800, 1.0 / 39916800, 1.0 / 479001600, 1.0 / 6227020800);
  return (1 + reduced * rest) * same_bits<double>((exponent + 1023) << 52);
}

}  // namespace sortie::math
