#include "host/missions/risk/thresholds.hpp"

#include <gtest/gtest.h>

#include <cmath>

#include "host/missions/risk/belief.hpp"
#include "host/missions/risk/risk_envelope.hpp"

namespace sortie {
namespace {

TEST(Thresholds, OfASymmetricSensorAreTheClosedForms) {
  const std::vector<double> costs{1e-6, 1e-3, 0.01, 0.05};
  for (const double accuracy : {0.65, 0.8, 0.99}) {
    const auto risk = risk_thresholds(Rates::wrong_by(1 - accuracy), {}, costs, 32);
    const auto optimal = optimal_thresholds(Rates::wrong_by(1 - accuracy), {}, costs);
    for (std::size_t index = 0; index < costs.size(); ++index) {
      EXPECT_NEAR(risk[index].lower,
                  logit(fixed_sample_envelope(accuracy, costs[index], 32)->lower_threshold()),
                  1e-9);
      EXPECT_NEAR(risk[index].upper, -risk[index].lower, 1e-9);
      EXPECT_NEAR(optimal[index].lower,
                  logit(optimal_envelope(accuracy, costs[index])->lower_threshold()), 0.02);
      EXPECT_NEAR(optimal[index].upper, -optimal[index].lower, 0.02);
    }
  }
}

TEST(Thresholds, OfTheRiskRuleAreWhereSomePlanBreaksEven) {
  const Rates rates{.detection = 0.6, .false_alarm = 0.03};
  const ErrorCosts errors{.miss = 8, .false_alarm = 0.5};
  const FixedPlans plans(rates, 12);
  for (const double cost : {1e-4, 0.02}) {
    const auto pays = [&](double log_odds) {
      const double p = probability_at(log_odds);
      bool some = false;
      for (int looks = 1; looks <= 12; ++looks) {
        for (int needed = 1; needed <= looks; ++needed) {
          const double risk = (1 - p) * errors.false_alarm * plans.false_alarm(looks, needed) +
                              p * errors.miss * (1 - plans.detection(looks, needed)) + looks * cost;
          some = some || risk < std::min(p * errors.miss, (1 - p) * errors.false_alarm);
        }
      }
      return some;
    };
    const auto [lower, upper] = risk_thresholds(rates, errors, {cost}, 12).front();
    EXPECT_TRUE(pays(lower + 1e-6) && pays(upper - 1e-6));
    EXPECT_FALSE(pays(lower - 1e-6) || pays(upper + 1e-6));
  }
}

TEST(Thresholds, WithNoFalseAlarmsTheOptimalTestLooksWhileOneLookPays) {
  // A yes ends the test, so it is worth p·pd·(the cost of a miss), and later looks are worth less.
  const auto [lower, upper] =
      optimal_thresholds({.detection = 0.4, .false_alarm = 0}, {.miss = 5}, {0.001}).front();
  EXPECT_NEAR(lower, logit(0.001 / (0.4 * 5)), 0.01);
  EXPECT_GT(upper, 0);
}

}  // namespace
}  // namespace sortie
