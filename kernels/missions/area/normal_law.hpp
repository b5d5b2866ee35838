#pragma once

// The normal law on lanes, far into its tails. The polynomials are Chebyshev fits.

#include "kernels/core/single_precision.hpp"

namespace sortie::area {

/// e^-x for x ≥ 0, or 0 where that is under 1e-37.
template <class Float>
SORTIE_INLINE Float exp_of_minus(Float x) {
  const auto is_near = x < 86.0F;
  return only_if(is_near, math::fixed_exp2_negative<math::Accuracy::kFull>(truncate(
                              only_if(is_near, x) * static_cast<float>(math::kOne / math::kLn2))));
}

/// P(Z > z), within 1e-5 of itself down to 1e-37.
template <class Float>
SORTIE_INLINE Float chance_above(Float z) {
  const Float far = max(z, -z);
  const Float t = 1.0F / multiply_add(far, Float(0.3F), Float(1.0F));
  const Float tail = exp_of_minus(0.5F * far * far) * t *
                     math::polynomial(t, 0.11997468F, 0.11527358F, 0.13513691F, 0.009535411F,
                                      0.1754215F, -0.045888119F, -0.0094551855F);
  return select(z < 0.0F, 1.0F - tail, tail);
}

/// The z for which P(Z > z) is `chance`, within 2e-5. The chance must be from 1e-37 to under 1.
template <class Float>
SORTIE_INLINE Float quantile_above(Float chance) {
  constexpr float kCentral = 5;
  const Float w = -math::log(4.0F * chance * (1.0F - chance));
  Float ratio = math::polynomial(w - 2.5F, 2.1233131F, 0.34880271F, -0.0059057105F, -0.0017730687F,
                                 0.00030718079F, -6.1992149e-06F, -4.4862331e-06F, 4.8438448e-07F);
  if (any_lane(w > kCentral)) {
    const Float root = square_root(max(w, Float(kCentral)));
    ratio = select(
        w > kCentral,
        root * math::polynomial(1.0F / root - 0.275F, 1.3506476F, -0.27316953F, 0.16956245F,
                                0.81170508F, 1.3785512F, 13.611424F, -5.9119202F, -113.11936F),
        ratio);
  }
  return multiply_add(chance, Float(-2.0F), Float(1.0F)) * ratio;
}

/// From a random word: a number above 0 and under 1, which has all its digits near 0.
template <class Word>
SORTIE_INLINE auto uniform_of(Word word) {
  using Float = decltype(to_float(as_signed(word)));
  return min(multiply_add(to_float(as_signed(word >> 1)), Float(0x1p-31F), Float(0x1p-32F)),
             Float(1 - 0x1p-24F));
}

/// From a random word: a standard normal draw.
template <class Word>
SORTIE_INLINE auto normal_of(Word word) {
  const auto size = quantile_above(0.5F * uniform_of(word << 1));
  return select(as_signed(word) < 0, -size, size);
}

}  // namespace sortie::area
