#pragma once

// The paper's plans (section V): take L looks, and say "present" on at least v positive ones.

#include <cassert>
#include <vector>

namespace sortie {

inline constexpr int kLongestLookahead = 256;

/// The chances that a look says yes, of an object and of empty ground.
struct Rates {
  double detection = 0, false_alarm = 0;
  // Their complements, which keep their accuracy where a rate is nearly 1.
  double miss = 1 - detection, rejection = 1 - false_alarm;

  bool operator==(const Rates&) const = default;

  static Rates wrong_by(double error) {
    return {.detection = 1 - error, .false_alarm = error, .miss = error, .rejection = 1 - error};
  }
  /// With yes and no, and object and empty, changing places.
  [[nodiscard]] Rates mirrored() const {
    return {
        .detection = rejection, .false_alarm = miss, .miss = false_alarm, .rejection = detection};
  }
  /// ln of the likelihood ratio of a yes, saturated as beliefs are.
  [[nodiscard]] double evidence_of_yes() const;
  [[nodiscard]] double evidence_of_no() const { return mirrored().evidence_of_yes(); }
};

class FixedPlans {
 public:
  /// Of up to `lookahead` looks.
  FixedPlans(Rates rates, int lookahead);

  /// P(Bin(L, 1 - β) ≥ v): equation (10).
  [[nodiscard]] double false_alarm(int looks, int needed) const {
    return false_alarm_[index(looks, needed)];
  }
  /// P(Bin(L, β) ≥ v): one less equation (11).
  [[nodiscard]] double detection(int looks, int needed) const {
    return detection_[index(looks, needed)];
  }

  /// π_L for each of `costs`, which must be ascending: the lowest belief at which some plan's risk
  /// meets that of saying "absent" at once. A miss costs 1. Where no look ever pays, it
  /// is above the belief at which both answers are as good.
  [[nodiscard]] std::vector<double> lower_thresholds(const std::vector<double>& costs,
                                                     double false_alarm_cost = 1) const;

 private:
  [[nodiscard]] static int index(int looks, int needed) {
    assert(needed >= 0 && needed <= looks + 1);
    return looks * (looks + 3) / 2 + needed;
  }
  [[nodiscard]] std::vector<double> binomial_tails(double yes, double no) const;

  int lookahead_;
  double neutral_share_;  // Of positive looks, at which the belief stays as it was.
  std::vector<double> false_alarm_, detection_;
};

}  // namespace sortie
