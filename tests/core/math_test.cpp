#include "kernels/core/math.hpp"

#include <gtest/gtest.h>

#include <cmath>

namespace sortie {
namespace {

TEST(Math, DoubleFunctionsMatchTheLibrary) {
  for (int i = -20'000; i <= 20'000; ++i) {
    const double x = i * 0.0345;
    EXPECT_NEAR(math::exp(x) / std::exp(x), 1, 1e-15);
    EXPECT_NEAR(math::log(std::exp(x)), std::log(std::exp(x)), 1e-15 * std::abs(x));
  }
  EXPECT_DOUBLE_EQ(math::log1p_near_zero(1e-20), 1e-20);
}

TEST(Math, FixedLog2IsWithinThreeUnits) {
  for (std::int32_t bits = float_bits(1.0F); bits < float_bits(1e30F); bits += 4099) {
    const float x = float_from_bits(bits);
    ASSERT_NEAR(math::fixed_log2(x), std::log2(double{x}) * math::kOne, 3) << x;
  }
  EXPECT_EQ(math::fixed_log2(1.0F), 0);
}

TEST(Math, FixedExp2HasItsStatedAccuracy) {
  using enum math::Accuracy;
  for (std::int32_t x = 0; x < 100 * math::kOne; x += 4099) {
    const double exact = std::exp2(-x / double{math::kOne});
    ASSERT_NEAR(math::fixed_exp2_negative<kFull>(x) / exact, 1, 2e-7);
    ASSERT_NEAR(math::fixed_exp2_negative<kFiveDigits>(x) / exact, 1, 3e-6);
  }
}

}  // namespace
}  // namespace sortie
