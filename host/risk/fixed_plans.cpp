#include "host/risk/fixed_plans.hpp"

#include <algorithm>
#include <limits>

namespace sortie {

FixedPlans::FixedPlans(double error, int lookahead)
    : lookahead_(lookahead),
      false_alarm_(binomial_tails(error, 1 - error)),
      detection_(binomial_tails(1 - error, error)) {}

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

std::vector<double> FixedPlans::lower_thresholds(const std::vector<double>& costs) const {
  std::vector<double> thresholds(costs.size(), std::numeric_limits<double>::max());
  for (int looks = 1; looks <= lookahead_; ++looks) {
    // Equation (16) meets the line r = p at (a + L·c)/(a + b), which is a line in c.
    struct Crossing {
      double at_no_cost, per_cost;
      [[nodiscard]] double at(double cost) const { return at_no_cost + per_cost * cost; }
    };
    const auto crossing = [&](int needed) {
      const double a = false_alarm(looks, std::min(needed, looks));
      const double total = a + detection(looks, std::min(needed, looks));
      return Crossing{a / total, looks / total};
    };

    // The best v is a majority at least, and only rises as looks get cheaper.
    int needed = looks / 2 + 1;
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
