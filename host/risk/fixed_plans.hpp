#pragma once

// The paper's plans (section V): take L looks, and say "present" on at least v positive ones.

#include <vector>

namespace sortie {

inline constexpr int kLongestLookahead = 256;

class FixedPlans {
 public:
  /// Of up to `lookahead` looks, each wrong with probability `error`.
  FixedPlans(double error, int lookahead);

  /// P(Bin(L, 1 - β) ≥ v): equation (10).
  [[nodiscard]] double false_alarm(int looks, int needed) const {
    return false_alarm_[index(looks, needed)];
  }
  /// P(Bin(L, β) ≥ v): one less equation (11).
  [[nodiscard]] double detection(int looks, int needed) const {
    return detection_[index(looks, needed)];
  }

  /// π_L for each of `costs`, which must be ascending: the lowest belief at which some plan's risk
  /// meets that of saying "absent" at once. It is above 1/2 where no look ever pays.
  [[nodiscard]] std::vector<double> lower_thresholds(const std::vector<double>& costs) const;

 private:
  [[nodiscard]] static int index(int looks, int needed) { return looks * (looks + 3) / 2 + needed; }
  [[nodiscard]] std::vector<double> binomial_tails(double yes, double no) const;

  int lookahead_;
  std::vector<double> false_alarm_, detection_;
};

}  // namespace sortie
