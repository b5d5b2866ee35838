#include "host/missions/risk/risk_table.hpp"

#include <algorithm>
#include <array>
#include <vector>

#include "host/base/cache.hpp"
#include "host/missions/risk/belief.hpp"
#include "host/missions/risk/fixed_plans.hpp"

namespace sortie {

namespace {

std::vector<float> tabulate_bounds(RiskTable::EvidenceAxis evidences, RiskTable::CostAxis costs,
                                   int lookahead) {
  constexpr double kHighestThreshold = 0.9;  // Any value above 1/2 means that no look pays.
  std::vector<double> cost_values(costs.nodes);
  for (int node = 0; node < costs.nodes; ++node) cost_values[node] = costs.value_at(node);

  std::vector<float> bounds(cost_values.size() * evidences.nodes);
  for (int column = 0; column < evidences.nodes; ++column) {
    const double error = 1 / (1 + math::exp(evidences.value_at(column) / kUnitsPerNat));
    const std::vector<double> thresholds =
        FixedPlans(Rates::wrong_by(error), lookahead).lower_thresholds(cost_values);
    for (std::size_t row = 0; row < thresholds.size(); ++row) {
      const double bound = -logit(std::min(thresholds[row], kHighestThreshold));
      bounds[row * evidences.nodes + column] = static_cast<float>(bound * kUnitsPerNat);
    }
  }
  return bounds;
}

/// Widens an axis to whole octaves, so that the cases of a sweep ask for few different tables.
template <int kBits>
OctaveAxis<kBits> in_whole_octaves(OctaveAxis<kBits> axis) {
  const int first = axis.first >> kBits << kBits;
  const int last = (axis.first + axis.nodes - 2) / (1 << kBits) * (1 << kBits) + (1 << kBits);
  return {.first = first, .nodes = last - first + 1};
}

}  // namespace

RiskTable build_risk_table(RiskTable::EvidenceAxis evidences, RiskTable::CostAxis costs,
                           int lookahead, Tables& tables) {
  static Cache<std::array<int, 5>, std::vector<float>> known;
  evidences = in_whole_octaves(evidences);
  costs = in_whole_octaves(costs);
  const auto bounds =
      known.get({evidences.first, evidences.nodes, costs.first, costs.nodes, lookahead},
                [&] { return tabulate_bounds(evidences, costs, lookahead); });
  return {.evidences = evidences, .costs = costs, .bounds = tables.add(*bounds)};
}

}  // namespace sortie
