#include "host/risk/risk_table.hpp"

#include <algorithm>
#include <vector>

#include "host/risk/belief.hpp"
#include "host/risk/fixed_plans.hpp"

namespace sortie {

RiskTable build_risk_table(RiskTable::EvidenceAxis evidences, RiskTable::CostAxis costs,
                           int lookahead, Tables& tables) {
  constexpr double kHighestThreshold = 0.9;  // Any value above 1/2 means that no look pays.
  std::vector<double> cost_values(costs.nodes);
  for (int node = 0; node < costs.nodes; ++node) cost_values[node] = costs.value_at(node);

  std::vector<float> bounds(cost_values.size() * evidences.nodes);
  for (int column = 0; column < evidences.nodes; ++column) {
    const double error = 1 / (1 + math::exp(evidences.value_at(column) / kUnitsPerNat));
    const std::vector<double> thresholds =
        FixedPlans(error, lookahead).lower_thresholds(cost_values);
    for (std::size_t row = 0; row < thresholds.size(); ++row) {
      const double bound = -logit(std::min(thresholds[row], kHighestThreshold));
      bounds[row * evidences.nodes + column] = static_cast<float>(bound * kUnitsPerNat);
    }
  }
  return {.evidences = evidences, .costs = costs, .bounds = tables.add(bounds)};
}

}  // namespace sortie
