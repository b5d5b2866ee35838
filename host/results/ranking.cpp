#include "host/results/ranking.hpp"

#include <algorithm>
#include <cmath>

namespace sortie {

double ranking_tail(const Study& study) {
  return kTail / static_cast<double>(study.design().cases() - 1);
}

std::vector<Rank> rank_cases(const Study& study, std::vector<Standing> standings) {
  constexpr std::size_t kMostLeaders = 32;  // Later ones would hardly rule out any more.
  std::vector<std::size_t> order;
  for (std::size_t index = 0; index < standings.size(); ++index) {
    std::optional<Bounded>& figure = standings[index].figure;
    if (!figure) continue;
    if (figure->is_censored) figure->high = MetricRange::kNoLimit;
    // From here on, the lowest is best.
    if (!study.questions().ranking.value().lowest_is_best)
      figure =
          Bounded{{.low = -figure->high, .high = -figure->low}, -figure->value, figure->method};
    if (standings[index].verdict == Verdict::kMet) order.push_back(index);
  }
  const auto value_of = [&](std::size_t index) { return standings[index].figure.value().value; };
  std::ranges::stable_sort(order, {}, value_of);

  const auto beats = [&](std::size_t leader, std::size_t index) {
    const Standing& ahead = standings[leader];
    const Standing& behind = standings[index];
    const double gap = value_of(index) - value_of(leader);
    if (unpaired_difference(value_of(index), behind.figure.value(), value_of(leader),
                            ahead.figure.value())
            .low > 0)
      return true;
    // Whatever their correlation, two cases differ by no more error than both do from a third.
    return study.design().baseline_of(leader) == study.design().baseline_of(index) &&
           ahead.paired_margin && behind.paired_margin &&
           gap > *ahead.paired_margin + *behind.paired_margin;
  };
  std::vector<Rank> ranks(standings.size());
  const auto leaders = std::span(order).first(std::min(order.size(), kMostLeaders));
  for (std::size_t index = 0; index < standings.size(); ++index) {
    const Standing& own = standings[index];
    if (!own.figure || own.verdict == Verdict::kNotMet) continue;
    ranks[index].may_be_best =
        std::ranges::none_of(leaders, [&](std::size_t leader) { return beats(leader, index); });
    if (own.verdict == Verdict::kMet)
      ranks[index].place =
          std::ranges::lower_bound(order, value_of(index), {}, value_of) - order.begin() + 1;
  }
  return ranks;
}

}  // namespace sortie
