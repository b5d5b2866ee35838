#include "host/study/inputs.hpp"

#include <gmock/gmock.h>

#include <cmath>
#include <numbers>
#include <set>

#include "host/config/json_text.hpp"
#include "host/stats/sobol_indices.hpp"
#include "tests/support/flying.hpp"

namespace sortie::testing {
namespace {

TEST(SobolPoints, OfEachReplicateFillEveryStratumOnce) {
  constexpr std::size_t kEach = 64;
  for (const std::uint64_t replicate : {0, 7}) {
    std::array<std::set<int>, 5> strata;
    std::set<std::pair<int, int>> squares;
    for (std::uint64_t index = 0; index < kEach; ++index) {
      const std::vector<double> point =
          sobol_point(3, index * kReplicates + replicate, strata.size());
      for (std::size_t axis = 0; axis < strata.size(); ++axis)
        strata[axis].insert(static_cast<int>(point[axis] * kEach));
      squares.emplace(point[0] * 8, point[1] * 8);
    }
    EXPECT_THAT(strata, ::testing::Each(::testing::SizeIs(kEach)));
    EXPECT_EQ(squares.size(), kEach);
  }
  EXPECT_NE(sobol_point(3, 0, 2), sobol_point(3, 1, 2));
  EXPECT_NE(sobol_point(3, 0, 2), sobol_point(4, 0, 2));
}

TEST(UncertainInputs, HaveTheirLawsQuantiles) {
  const auto at = [](const char* uncertain, double share) {
    return read_uncertain(mission_kind("area-search").keys, parse_json(uncertain))
        .front()
        .at(share);
  };
  EXPECT_EQ(at(R"({"vehicle": {"delay": {"uniform": ["1 h", "3 h"]}}})", 0.25), 5400);
  EXPECT_EQ(at(R"({"vehicle.speed": {"log_uniform": [1, 100]}})", 0.5), 10);
  EXPECT_NEAR(at(R"({"vehicle.speed": {"normal": [50, 2]}})", 0.975), 53.92, 1e-3);
  EXPECT_EQ(at(R"({"vehicle.speed": {"triangular": [1, 3, 9]}})", 0.25), 3);
  EXPECT_EQ(at(R"({"policy.name": {"choice": ["spiral", "sector"]}})", 0.6), "sector");
  // Each whole number is as likely as any other, the ends included.
  EXPECT_EQ(at(R"({"vehicle.count": {"uniform": [1, 4]}})", 0.24), 1);
  EXPECT_EQ(at(R"({"vehicle.count": {"uniform": [1, 4]}})", 0.26), 2);
  // A normal law is cut off where the key ends.
  EXPECT_NEAR(at(R"({"sensor.correlation": {"normal": [0.9, 0.05]}})", 1 - 1e-9), 1, 1e-5);
}

/// Ishigami's function, whose halves each have noise of this size.
PointMeans ishigami_halves(double noise) {
  constexpr std::size_t kInputs = 3;
  PointMeans halves;
  const PhiloxKey key(5);
  for (std::uint64_t point = 0; point < 16'384; ++point) {
    const std::vector<double> shares = sobol_point(1, point, 2 * kInputs);
    for (std::size_t matrix = 0; matrix < kInputs + 2; ++matrix) {
      const auto x = [&](std::size_t input) {
        const bool is_from_b = matrix == input + 1 || matrix == kInputs + 1;
        return std::numbers::pi * (2 * shares[input + (is_from_b ? kInputs : 0)] - 1);
      };
      const double y =
          std::sin(x(0)) * (1 + 0.1 * std::pow(x(2), 4)) + 7 * std::pow(std::sin(x(1)), 2);
      const auto draws =
          Draws(key, point).block(Purpose::kStart, static_cast<std::int64_t>(matrix), 0U);
      for (const std::uint32_t draw : {draws.a, draws.b})
        halves[point].push_back({.n = 1, .mean = y + noise * as_signed(draw) * 0x1p-31});
    }
  }
  return halves;
}

TEST(SobolIndices, OfIshigamisFunctionAreItsKnownOnesWithOrWithoutNoise) {
  constexpr std::array kFirstOrders{0.3139, 0.4424, 0.0};
  constexpr std::array kTotals{0.5576, 0.4424, 0.2437};
  for (const double noise : {0.0, 4.0}) {
    const std::vector<SobolIndices> indices = sobol_indices(ishigami_halves(noise)).value();
    for (std::size_t input = 0; input < indices.size(); ++input) {
      for (const auto& [index, truth] : {std::pair(indices[input].first_order, kFirstOrders[input]),
                                         std::pair(indices[input].total, kTotals[input])}) {
        const double width = index.ci95.high - index.ci95.low;
        EXPECT_NEAR(index.value, truth, width);  // Four standard errors.
        EXPECT_LT(width, 0.05);
      }
    }
  }
}

}  // namespace
}  // namespace sortie::testing
