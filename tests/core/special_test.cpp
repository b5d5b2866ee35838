#include <gtest/gtest.h>

#include <cmath>

#include "kernels/core/single_precision.hpp"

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
  math::LogProduct<double> product;
  for (int count = 0; count < 1000; ++count) product *= 1e-12;
  EXPECT_NEAR(product.value(), 1000 * std::log(1e-12), 1e-9);
}

TEST(SinglePrecision, HasFiveDigitsOfTheLogarithmAndTheNormalTail) {
  math::LogProduct<float> product;
  double logarithms = 0;
  for (int step = -7400; step <= 7400; ++step) {
    const float z = static_cast<float>(step) / 1000;
    const double tail = std::erfc(z / std::sqrt(2.0)) / 2;
    ASSERT_NEAR(math::normal_tail(z), tail, 1e-4 * tail) << z;
    const float x = std::exp(8 * z + 20);
    ASSERT_NEAR(math::log(x), std::log(double{x}), 1e-5) << x;
    product *= x;
    logarithms += std::log(double{x});
  }
  EXPECT_NEAR(product.value(), logarithms, 1e-6 * logarithms);
  EXPECT_EQ(math::normal_tail(NAN), 0);
}

}  // namespace
}  // namespace sortie
