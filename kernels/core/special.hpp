#pragma once

// Trigonometry and the normal law in double precision. Like math.hpp, they are built on exactly
// rounded operations, so they give the same bits on every processor.

#include <cmath>
#include <cstdint>

#include "kernels/core/math.hpp"

namespace sortie::math {

inline constexpr double kPi = 3.141592653589793;
inline constexpr double kLogTwoPi = 1.8378770664093453;
inline constexpr double kDegree = kPi / 180;

SORTIE_INLINE double square(double x) { return x * x; }

/// x less the nearest multiple of `period`.
SORTIE_INLINE double wrapped(double x, double period) {
  return x - period * nearest_whole(x / period);
}

struct CosSin {
  double cos, sin;
};

/// For |angle| < 1e5 radians.
SORTIE_INLINE CosSin cos_sin(double angle) {
  constexpr double kQuarterHigh = 1.57079632673412561417;  // Its product with `quarters` is exact.
  constexpr double kQuarterLow = 6.07710050650619224932e-11;
  const double quarters = nearest_whole(angle * (2 / kPi));
  const double x = (angle - quarters * kQuarterHigh) - quarters * kQuarterLow;
  const double cos = series(-x * x, 1, 1.0 / 2, 1.0 / 24, 1.0 / 720, 1.0 / 40320, 1.0 / 3628800,
                            1.0 / 479001600, 1.0 / 87178291200, 1.0 / 20922789888000);
  const double sin = x * series(-x * x, 1, 1.0 / 6, 1.0 / 120, 1.0 / 5040, 1.0 / 362880,
                                1.0 / 39916800, 1.0 / 6227020800, 1.0 / 1307674368000);
  const auto quadrant = static_cast<std::int64_t>(quarters);
  const double sign = (quadrant & 2) == 0 ? 1 : -1;
  if ((quadrant & 1) == 0) return {.cos = sign * cos, .sin = sign * sin};
  return {.cos = -sign * sin, .sin = sign * cos};
}

/// Beyond this many standard deviations, a normal tail is under 1e-17.
inline constexpr double kFarthestNormal = 8.5;

/// P(Z > z) for a standard normal Z, within 1e-14. The polynomial interpolates P(Z > z)·e^(z²/2) at
/// Chebyshev nodes.
SORTIE_INLINE double normal_tail(double z) {
  const double far = ::fabs(z);
  double tail = 0;
  if (far < kFarthestNormal) {
    tail = exp(-far * far / 2) *
           series((far - 4) / (far + 4), 0.09441064130196893, -0.17039772154844618,
                  0.12437925533928623, -0.07170740733895899, 0.030864804103853477,
                  -0.008492095437452355, 0.0005075621854295497, 0.0006388132162132581,
                  -0.00018718640459724613, -4.5551900271962025e-05, 2.8666517989939258e-05,
                  4.64037839774894e-06, -4.3603726661373315e-06, -9.280189309947206e-07,
                  6.515280630046706e-07, 3.3188645515088626e-07, 4.703767277559851e-08);
  }
  return z < 0 ? 1 - tail : tail;
}

/// The logarithm of a product, for the price of very few logarithms.
template <class Real>
class LogProduct;

/// For factors within 1e±100.
template <>
class LogProduct<double> {
 public:
  SORTIE_INLINE void operator*=(double factor) {
    product_ *= factor;
    if (product_ > 1e-100 && product_ < 1e100) return;
    settled_ = value();
    product_ = 1;
  }

  [[nodiscard]] SORTIE_INLINE double value() const { return settled_ + log(product_); }

 private:
  double settled_ = 0;
  double product_ = 1;
};

}  // namespace sortie::math
