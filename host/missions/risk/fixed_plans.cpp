#include "host/missions/risk/fixed_plans.hpp"

#include <algorithm>
#include <cassert>
#include <limits>

#include "kernels/missions/search/belief/log_odds.hpp"

namespace sortie {

double Rates::evidence_of_yes() const {
  constexpr double kTiny = 1e-100;
  return std::clamp(math::log(std::max(detection, kTiny) / std::max(false_alarm, kTiny)), 0.0,
                    kSaturationNats);
}

FixedPlans::FixedPlans(Rates rates, int lookahead)
    : lookahead_(lookahead),
      neutral_share_(rates.evidence_of_no() /
                     std::max(rates.evidence_of_yes() + rates.evidence_of_no(), 1e-300)),
      false_alarm_(binomial_tails(rates.false_alarm, rates.rejection)),
      detection_(binomial_tails(rates.detection, rates.miss)) {}

/// Each row runs from v = 0 to L + 1. Every term is positive, so tiny tails keep their accuracy.
std::vector<double> FixedPlans::binomial_tails(double yes, double no) const {
  constexpr double kNegligible = 1e-200;  // Dropped before it becomes a slow subnormal.
  std::vector<double> tails(index(lookahead_ + 1, 0));
  for (int looks = 0; looks <= lookahead_; ++looks) {
    tails[index(looks, 0)] = 1;
    for (int needed = 1; needed <= looks; ++needed) {
      const double tail =
          yes * tails[index(looks - 1, needed - 1)] + no * tails[index(looks - 1, needed)];
      tails[index(looks, needed)] = tail < kNegligible ? 0 : tail;
    }
  }
  return tails;
}

std::vector<double> FixedPlans::lower_thresholds(const std::vector<double>& costs,
                                                 double false_alarm_cost) const {
  assert(std::ranges::is_sorted(costs));
  std::vector<double> thresholds(costs.size(), std::numeric_limits<double>::max());
  for (int looks = 1; looks <= lookahead_; ++looks) {
    // Equation (16) meets the line r = p at (a + L·c)/(a + b), which is a line in c.
    struct Crossing {
      double at_no_cost, per_cost;
      [[nodiscard]] double at(double cost) const { return at_no_cost + per_cost * cost; }
    };
    const auto crossing = [&](int needed) {
      const double a = false_alarm_cost * false_alarm(looks, std::min(needed, looks));
      const double total = std::max(a + detection(looks, std::min(needed, looks)), 1e-300);
      return Crossing{a / total, looks / total};
    };

    // The best v at least raises the belief, and only rises as looks get cheaper.
    int needed = static_cast<int>(looks * neutral_share_) + 1;
    Crossing best = crossing(needed);
    Crossing stricter = crossing(needed + 1);
    for (std::size_t i = costs.size(); i-- > 0;) {
      while (stricter.at(costs[i]) < best.at(costs[i])) {
        best = stricter;
        stricter = crossing(++needed + 1);
      }
      thresholds[i] = std::min(thresholds[i], best.at(costs[i]));
    }
  }
  return thresholds;
}

}  // namespace sortie
