#include "host/missions/risk/thresholds.hpp"

#include <algorithm>
#include <cmath>

#include "host/missions/risk/belief.hpp"

namespace sortie {
namespace {

/// Value iteration, on a grid of the odds x relative to indifference, in units of a false alarm's
/// cost. W is the Bayes risk over 1 - p, so that
///
///   W(x) = min(x, 1, c(1 + kx) + pfa·W(x·pd/pfa) + (1 - pfa)·W(x·(1 - pd)/(1 - pfa))),
///
/// where k is the odds at indifference. W is linear in x wherever the test stops, and is
/// interpolated so.
class OptimalTest {
 public:
  OptimalTest(Rates rates, ErrorCosts costs, double least_cost) : costs_(costs) {
    constexpr double kWidest = 40;  // Past this no cell is open.
    const double reach = std::clamp(
        -math::log(std::max(least_cost, 1e-30) / std::max(costs.miss, costs.false_alarm)), 1.0,
        kWidest);
    const double yes = rates.evidence_of_yes();
    const double no = rates.evidence_of_no();
    const double shorter = std::min(yes, no);
    step_ = std::max(shorter / std::max(std::ceil(shorter / kCoarsestStep), kNodesPerLook),
                     reach / kMostNodesEachWay);
    middle_ = static_cast<int>(reach / step_) + 2;
    for (int node = 0; node <= 2 * middle_; ++node)
      odds_.push_back(math::exp((node - middle_) * step_));
    for (const double odds : odds_) risks_.push_back(std::min(odds, 1.0));
    up_ = jump_by(yes, rates.false_alarm);
    down_ = jump_by(-no, rates.rejection);
    first_ = last_ = middle_;
  }

  /// Costs must come in falling order, since each starts from the last one's answer.
  void widen(Thresholds& thresholds, double look_cost) {
    constexpr int kMostSweeps = 100;
    cost_ = look_cost / costs_.false_alarm;
    for (int sweep = 0; sweep < kMostSweeps && improve(); ++sweep) {
    }
    if (regret(middle_) >= 0) return;
    thresholds.lower = std::min(thresholds.lower, crossing(first_, first_ - 1));
    thresholds.upper = std::max(thresholds.upper, crossing(last_, last_ + 1));
  }

 private:
  // The grid, in nats. With these, the thresholds lie within 0.02 of the closed form where there is
  // one.
  static constexpr double kNodesPerLook = 4, kCoarsestStep = 0.25, kMostNodesEachWay = 512;

  /// One answer of the sensor, which lands between two nodes.
  struct Jump {
    int nodes;
    double below, above;  // Their weights, times the answer's chance on empty ground.
    double of_object;     // Its chance there.
  };

  [[nodiscard]] Jump jump_by(double evidence, double chance) const {
    const double nodes = std::floor(evidence / step_ + 1e-9);
    const double share = (math::exp(evidence - nodes * step_) - 1) / (math::exp(step_) - 1);
    return {.nodes = static_cast<int>(nodes),
            .below = chance * (1 - share),
            .above = chance * share,
            .of_object = chance * math::exp(evidence)};
  }

  [[nodiscard]] double risk_after(int node, const Jump& jump) const {
    const int lands = std::min(node + jump.nodes, 2 * middle_ - 1);
    return lands < 0 ? jump.of_object * odds_[node]
                     : jump.below * risks_[lands] + jump.above * risks_[lands + 1];
  }

  /// Of one more look, and the best test after it.
  [[nodiscard]] double risk_of_looking(int node) const {
    return cost_ * (1 + odds_[node] * costs_.false_alarm / costs_.miss) + risk_after(node, up_) +
           risk_after(node, down_);
  }
  /// Negative where looking pays.
  [[nodiscard]] double regret(int node) const {
    return risk_of_looking(node) - std::min(odds_[node], 1.0);
  }

  /// Sweeps up and down the range where looking pays. False once nothing changes.
  bool improve() {
    constexpr double kSettled = 0.9999;  // A risk that falls by less than 0.01% has converged.
    bool changed = false;
    const auto update = [&](int node) {
      const double risk = risk_of_looking(node);
      changed = changed || risk < kSettled * risks_[node];
      risks_[node] = std::min(risks_[node], risk);
    };
    for (int node = first_; node <= last_; ++node) update(node);
    while (last_ + 1 < 2 * middle_ && regret(last_ + 1) < 0) update(++last_);
    for (int node = last_; node >= first_; --node) update(node);
    while (first_ > 1 && regret(first_ - 1) < 0) update(--first_);
    return changed;
  }

  [[nodiscard]] double crossing(int inside, int outside) const {
    const double share =
        regret(outside) <= 0 ? 1 : regret(inside) / (regret(inside) - regret(outside));
    return costs_.indifference() +
           math::log(odds_[inside] + share * (odds_[outside] - odds_[inside]));
  }

  ErrorCosts costs_;
  double step_, cost_ = 0;
  int middle_, first_, last_;
  std::vector<double> odds_, risks_;
  Jump up_, down_;
};

/// The thresholds below which "absent" is said at once.
std::vector<double> absent_below(Rates rates, ErrorCosts costs, std::vector<double> look_costs,
                                 int lookahead) {
  // Where no look pays the thresholds cross. This cap, which is odds of 9 to 1, keeps them finite.
  constexpr double kFarthestCrossed = 2.2;
  for (double& cost : look_costs) cost /= costs.miss;
  std::vector<double> lower =
      FixedPlans(rates, lookahead).lower_thresholds(look_costs, costs.false_alarm / costs.miss);
  for (double& threshold : lower)
    threshold = std::min(logit(std::min(threshold, 1.0)), costs.indifference() + kFarthestCrossed);
  return lower;
}

}  // namespace

double ErrorCosts::indifference() const { return math::log(false_alarm / miss); }

std::vector<Thresholds> risk_thresholds(Rates rates, ErrorCosts costs,
                                        const std::vector<double>& look_costs, int lookahead) {
  const std::vector<double> lower = absent_below(rates, costs, look_costs, lookahead);
  const std::vector<double> mirrored =
      absent_below(rates.mirrored(), {.miss = costs.false_alarm, .false_alarm = costs.miss},
                   look_costs, lookahead);
  std::vector<Thresholds> thresholds(lower.size());
  std::ranges::transform(lower, mirrored, thresholds.begin(),
                         [](double own, double other) { return Thresholds{own, -other}; });
  return thresholds;
}

std::vector<Thresholds> optimal_thresholds(Rates rates, ErrorCosts costs,
                                           const std::vector<double>& look_costs) {
  // Every fixed plan is a sequential test too, and they say how far off looking is where none pays.
  constexpr int kLookahead = 32;
  std::vector<Thresholds> thresholds = risk_thresholds(rates, costs, look_costs, kLookahead);
  constexpr double kNoEvidence = 1e-6;  // In nats. Such a look is too fine for the grid.
  if (std::min(rates.evidence_of_yes(), rates.evidence_of_no()) < kNoEvidence) return thresholds;
  OptimalTest test(rates, costs, look_costs.front());
  for (std::size_t index = look_costs.size(); index-- > 0;)
    test.widen(thresholds[index], look_costs[index]);
  return thresholds;
}

Thresholds wald_thresholds(double miss_rate, double false_alarm_rate) {
  const Rates aim{.detection = 1 - miss_rate, .false_alarm = false_alarm_rate, .miss = miss_rate};
  return {.lower = -aim.evidence_of_no(), .upper = aim.evidence_of_yes()};
}

}  // namespace sortie
