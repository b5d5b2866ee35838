#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <random>
#include <vector>

#include "host/missions/risk/belief.hpp"
#include "host/missions/risk/fixed_plans.hpp"
#include "host/missions/risk/risk_envelope.hpp"
#include "host/missions/risk/risk_table.hpp"
#include "tests/support/paper.hpp"

namespace sortie::testing {
namespace {

double log_uniform(std::mt19937& random, double low, double high) {
  return std::exp(std::uniform_real_distribution(std::log(low), std::log(high))(random));
}

TEST(RiskRule, GivesThePapersThresholds) {
  const auto rule = fixed_sample_envelope(0.8, 0.05, 32);
  EXPECT_NEAR(rule->lower_threshold(), 7.0 / 34, 1e-15);
  EXPECT_NEAR(rule->best_line(0.5).at(0.5), 0.25, 1e-15);
}

TEST(RiskRule, LooksExactlyWhereEquation16SaysThatItPays) {
  std::mt19937 random(1);
  for (int trial = 0; trial < 300; ++trial) {
    const double beta = 1 / (1 + std::exp(-log_uniform(random, 0.01, 15)));
    const double cost = log_uniform(random, 1e-9, 0.6);
    const int lookahead = 1 + trial % 40;
    const paper::DecisionRules rules(beta, lookahead);
    const auto rule = fixed_sample_envelope(beta, cost, lookahead);
    const double lower = rule->lower_threshold();
    const auto at = [](double p) { return paper::Belief{p, 1 - p}; };
    EXPECT_FALSE(rules.another_look_pays(at(lower * (1 - 1e-6)), cost));
    EXPECT_EQ(rules.another_look_pays(at(std::min(lower * (1 + 1e-6), 0.5)), cost), lower < 0.5);
    EXPECT_NEAR(rule->best_line(0.4).at(0.4), std::min(rules.least_risk(at(0.4), cost), 0.4),
                1e-12);
  }
}

TEST(RiskTable, FollowsTheRuleFromUselessLooksToPerfectOnes) {
  Tables tables;
  const RiskTable table =
      build_risk_table(RiskTable::EvidenceAxis::spanning(4, to_float(kSaturation)),
                       RiskTable::CostAxis::spanning(1e-12F, 1), 32, tables);
  std::mt19937 random(1);
  std::vector<double> errors;
  for (int trial = 0; trial < 5000; ++trial) {
    const double evidence = log_uniform(random, 1e-3, 63);
    const double cost = log_uniform(random, 1e-12, 1);
    const double exact = -logit(std::min(
        FixedPlans(Rates::wrong_by(1 / (1 + std::exp(evidence))), 32).lower_thresholds({cost})[0],
        0.5));
    const float bound = table
                            .at(tables.bytes().data(), static_cast<float>(evidence * kUnitsPerNat),
                                static_cast<float>(cost))
                            .upper;
    errors.push_back(std::abs(std::max(bound / kUnitsPerNat, 0.0) - exact));
  }
  std::ranges::sort(errors);
  EXPECT_LT(errors[errors.size() / 2], 1e-4);
  EXPECT_LT(errors.back(), 0.04);
}

/// Bellman's equation on the beliefs that can follow `prior`, by value iteration.
double optimal_risk(double beta, double cost, double prior) {
  constexpr int kReach = 60;
  std::vector<paper::Belief> beliefs;
  std::vector<double> risks;
  for (int net = -kReach; net <= kReach; ++net) {
    beliefs.push_back(paper::Belief::weighing(prior * std::pow(beta / (1 - beta), net), 1 - prior));
    risks.push_back(beliefs.back().doubt());
  }
  for (int sweep = 0; sweep < 3000; ++sweep) {
    for (std::size_t i = 1; i + 1 < risks.size(); ++i) {
      const double yes = beliefs[i].yes * beta + beliefs[i].no * (1 - beta);
      risks[i] = std::min(beliefs[i].doubt(), cost + yes * risks[i + 1] + (1 - yes) * risks[i - 1]);
    }
  }
  return risks[kReach];
}

TEST(OptimalEnvelope, GivesTheKnownThresholds) {
  const auto rule = optimal_envelope(0.8, 0.05);
  EXPECT_NEAR(rule->lower_threshold(), 0.1348, 5e-5);
  EXPECT_NEAR(rule->best_line(0.5).at(0.5), 7.0 / 34, 1e-12);
}

TEST(OptimalEnvelope, SolvesBellmansEquation) {
  std::mt19937 random(1);
  for (int trial = 0; trial < 60; ++trial) {
    const double beta = 1 / (1 + std::exp(-log_uniform(random, 0.3, 6)));
    const double cost = log_uniform(random, 1e-4, 0.5);
    const auto rule = optimal_envelope(beta, cost);
    for (const double prior :
         {0.5, 0.83, rule->lower_threshold() * 0.99, rule->lower_threshold() * 1.01}) {
      EXPECT_NEAR(rule->best_line(prior).at(prior), optimal_risk(beta, cost, prior), 1e-9)
          << beta << ' ' << cost;
    }
  }
}

TEST(OptimalEnvelope, StaysFiniteWithFreeOrPerfectLooks) {
  EXPECT_LT(optimal_envelope(kLeastOptimalAccuracy, 0)->best_line(0.5).at(0.5), 1e-20);
  EXPECT_NEAR(optimal_envelope(1, 0.05)->lower_threshold(), 0.05, 1e-12);
  EXPECT_LT(optimal_envelope(1, 0)->best_line(0.3).at(0.3), 1e-20);
}

}  // namespace
}  // namespace sortie::testing
