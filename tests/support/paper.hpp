#pragma once

// The equations of Wang et al., as written.

#include <algorithm>
#include <cmath>
#include <vector>

namespace sortie::testing::paper {

/// Equation (2).
inline double accuracy(double distance, double range, double peak) {
  if (distance > range) return 0.5;
  return (peak - 0.5) / std::pow(range, 4) * std::pow(distance * distance - range * range, 2) + 0.5;
}

/// A probability with its complement, so that both keep their accuracy near zero.
struct Belief {
  double yes = 0.5, no = 0.5;

  /// Neither side falls below e^-64 of the other.
  static Belief weighing(double for_yes, double for_no) {
    const double least = std::exp(-64.0) * std::max(for_yes, for_no);
    const double total = std::max(for_yes, least) + std::max(for_no, least);
    return {std::max(for_yes, least) / total, std::max(for_no, least) / total};
  }

  /// Equations (3) and (4).
  [[nodiscard]] Belief after(bool says_yes, double beta) const {
    const Belief look = says_yes ? weighing(beta, 1 - beta) : weighing(1 - beta, beta);
    return weighing(yes * look.yes, no * look.no);
  }

  [[nodiscard]] bool leans_yes() const { return yes > no * (1 + 1e-12); }
  [[nodiscard]] double doubt() const { return std::min(yes, no); }

  /// Equations (5) and (6).
  [[nodiscard]] double entropy() const {
    return -doubt() * std::log(doubt()) - (1 - doubt()) * std::log1p(-doubt());
  }
};

/// Every rule Δ of section V, for one accuracy.
class DecisionRules {
 public:
  DecisionRules(double beta, int lookahead) {
    for (int looks = 1; looks <= lookahead; ++looks) {
      std::vector<double> if_present(looks + 1);  // Equation (1). The other column is its mirror.
      for (int positive = 0; positive <= looks; ++positive) {
        const double ways = std::round(std::tgamma(looks + 1) / std::tgamma(positive + 1) /
                                       std::tgamma(looks - positive + 1));
        if_present[positive] =
            ways * std::pow(beta, positive) * std::pow(1 - beta, looks - positive);
      }
      for (int needed = 1; needed <= looks; ++needed) {
        Rule rule{.looks = looks};
        for (int positive = needed; positive <= looks; ++positive)
          rule.false_alarm += if_present[looks - positive];  // (10)
        for (int positive = 0; positive < needed; ++positive)
          rule.miss += if_present[positive];  // (11)
        rules_.push_back(rule);
      }
    }
  }

  /// Equations (12) to (16), at their least over the rules that look at all.
  [[nodiscard]] double least_risk(Belief belief, double cost) const {
    double least = 1e300;
    for (const Rule& rule : rules_) {
      least = std::min(least, belief.no * (rule.false_alarm + cost * rule.looks) +
                                  belief.yes * (rule.miss + cost * rule.looks));
    }
    return least;
  }

  [[nodiscard]] bool another_look_pays(Belief belief, double cost) const {
    return least_risk(belief, cost) < belief.doubt();
  }

 private:
  struct Rule {
    int looks = 0;
    double false_alarm = 0, miss = 0;
  };
  std::vector<Rule> rules_;
};

}  // namespace sortie::testing::paper
