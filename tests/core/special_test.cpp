#include "kernels/core/special.hpp"

#include <gtest/gtest.h>

#include <cmath>

namespace sortie {
namespace {

TEST(Special, CosineAndSineMatchTheLibrary) {
  for (int step = -20'000; step <= 20'000; ++step) {
    const double angle = step * (step % 2 == 0 ? 4.9876 : 0.00077);
    EXPECT_NEAR(math::cos_sin(angle).cos, std::cos(angle), 4e-16) << angle;
    EXPECT_NEAR(math::cos_sin(angle).sin, std::sin(angle), 4e-16) << angle;
  }
}

TEST(Special, NormalTailMatchesTheLibrary) {
  for (int step = -1000; step <= 1000; ++step) {
    const double z = step / 100.0;
    EXPECT_NEAR(math::normal_tail(z), std::erfc(z / std::sqrt(2)) / 2, 1e-14) << z;
  }
}

TEST(Special, ALongProductDoesNotUnderflow) {
  math::LogProduct product;
  for (int count = 0; count < 1000; ++count) product *= 1e-12;
  EXPECT_NEAR(product.value(), 1000 * std::log(1e-12), 1e-9);
}

}  // namespace
}  // namespace sortie
