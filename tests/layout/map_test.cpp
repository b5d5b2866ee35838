#include <gtest/gtest.h>

#include "host/layout/map/canvas.hpp"
#include "host/layout/map/occupancy.hpp"

namespace sortie::layout {
namespace {

TEST(Canvas, PaintsAGaussianOfAnyWidth) {
  for (const double deviation : {1.5, 6.0, 30.0}) {
    Gaussian mine{.mean = {200.3, 180.6}, .covariance = Matrix<2>::Constant(0.6)};
    mine.covariance.diagonal().setOnes();
    mine.covariance *= deviation * deviation;
    Canvas canvas(400, 400);
    canvas.add(mine, 2);
    mine.covariance += Matrix<2>::Identity() / 4;
    double total = 0;
    double worst = 0;
    for (int y = 0; y < 400; ++y) {
      const std::vector<double> row = canvas.row(y);
      for (int x = 0; x < 400; ++x) {
        total += row[x];
        worst = std::max(worst, std::abs(row[x] / (2 * mine.peak_density()) -
                                         std::exp(-mine.chi_square({x, y}) / 2)));
      }
    }
    EXPECT_NEAR(total, 2, 0.002) << deviation;
    EXPECT_LT(worst, 0.05) << deviation;
  }
}

TEST(Fates, FollowThePriorInGroundThatWasNotSearched) {
  const std::vector<Fate> fates = fates_of(std::vector<Onward>(30, {0, 0}), 10, 0.5);
  for (int steps = 1; steps <= 30; ++steps) {
    EXPECT_NEAR(fates[steps - 1].reached, 10.0 / (10 + steps), 1e-12);
    EXPECT_NEAR(fates[steps - 1].changed, steps / (10.0 + steps), 1e-12);
  }
}

TEST(Fates, TakeAnEmptySearchedSlotAsEvidenceOfAnEnd) {
  // It ended before the slot, 1 in 11; or it went on, 10 in 11, and the slot was empty, 1 in 2.
  const std::vector<Fate> fates = fates_of(std::vector<Onward>{{1, 1}, {0, 0}}, 10, 0.5);
  EXPECT_NEAR(fates[0].reached, 5.0 / 6, 1e-12);
  EXPECT_EQ(fates[0].changed, 0);
  EXPECT_NEAR(fates[1].reached, 5.0 / 6 * 11 / 12, 1e-12);
}

}  // namespace
}  // namespace sortie::layout
