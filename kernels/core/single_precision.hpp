#pragma once

// The functions of math.hpp and special.hpp for floats and their lanes, to about five digits. They
// too give the same bits on every processor.

#include <concepts>

#include "kernels/core/special.hpp"

namespace sortie::math {

template <class T>
concept Floats = requires(T value) {
  { float_from_bits(float_bits(value)) } -> std::same_as<T>;
};

/// ln(x) for a normal x > 0. The polynomial is a Chebyshev fit of ln(1 + t)/t, within 4e-7.
template <Floats Float>
SORTIE_INLINE Float log(Float x) {
  constexpr std::int32_t kRootHalfBits = 0x3F3504F3;
  const auto exponent = (float_bits(x) - kRootHalfBits) >> kFractionBits;
  const Float t = float_from_bits(float_bits(x) - (exponent << kFractionBits)) - 1.0F;
  const Float ratio = polynomial(t, 1.00000096F, -0.500011457F, 0.333146679F, -0.249082513F,
                                 0.204918295F, -0.186811763F, 0.119313335F);
  return multiply_add(t, ratio, to_float(exponent) * static_cast<float>(kLn2));
}

/// P(Z > z) for a standard normal Z, within 1e-4 of itself, or 0 where it is under 1e-13. The
/// polynomial is a Chebyshev fit of -log2 of it.
template <Floats Float>
SORTIE_INLINE Float normal_tail(Float z) {
  const Float far = max(z, -z);
  const auto is_near = far < 7.5F;
  Float tail = 0.0F;
  if (any_lane(is_near)) {
    const Float bits =
        polynomial(only_if(is_near, far), 0.999997494F, 1.15119803F, 0.458652429F, 0.0537291076F,
                   -8.38075922e-3F, 8.96213439e-4F, -5.71636954e-5F, 1.61558773e-6F);
    tail = only_if(is_near, fixed_exp2_negative<Accuracy::kFiveDigits>(
                                truncate(bits * static_cast<float>(kOne))));
  }
  return select(z < 0.0F, 1.0F - tail, tail);
}

/// For factors within 1e±37.
template <Floats Float>
class LogProduct<Float> {
 public:
  SORTIE_INLINE void operator*=(Float factor) {
    const auto bits = float_bits(mantissa_ * factor) - kFloatOneBits;
    exponent_ = exponent_ + (bits >> kFractionBits);
    mantissa_ = float_from_bits((bits & (kOne - 1)) + kFloatOneBits);
  }

  [[nodiscard]] SORTIE_INLINE Float value() const {
    return multiply_add(to_float(exponent_), Float(static_cast<float>(kLn2)), log(mantissa_));
  }

 private:
  Float mantissa_ = 1.0F;
  decltype(float_bits(mantissa_)) exponent_ = 0;
};

}  // namespace sortie::math
