#include "host/missions/search/decisions.hpp"

#include <algorithm>
#include <cmath>

#include "host/base/cache.hpp"
#include "host/base/error.hpp"
#include "host/missions/risk/belief.hpp"
#include "host/missions/risk/risk_table.hpp"
#include "host/missions/risk/stopping_rule.hpp"
#include "host/missions/search/sensors.hpp"

namespace sortie::search {
namespace {

/// The least J*.
double floor_of(const Settings& scenario) {
  return scenario.number("decision.done_entropy") / math::kLn2;
}

float most_floors(const Settings& scenario) {
  return static_cast<float>(std::max(1 / floor_of(scenario), 1.0));
}

/// For every look that passes the gate of a sensor that follows the paper.
RiskTable papers_rule(const Settings& scenario, const GeneralParams& params, float least_cost,
                      Tables& tables) {
  std::vector<float> evidences;
  for (const Task task : {Task::kSearch, Task::kClassify}) {
    if (params.sensor_for(task).is_tabulated) continue;
    const SensorParams& sensor = params.sensor(task);
    for (const float squared : {0.0F, sensor.gate.most_squared})
      evidences.push_back(to_float(sensor.model.look_at(squared).evidence));
  }
  if (evidences.empty()) return {};
  const auto [weakest, strongest] = std::ranges::minmax(evidences);
  return build_risk_table(
      RiskTable::EvidenceAxis::spanning(weakest, strongest),
      RiskTable::CostAxis::spanning(least_cost, least_cost * most_floors(scenario)),
      scenario.whole("decision.lookahead"), tables);
}

std::vector<float> unsettled_bounds(const Settings& scenario, OctaveAxis<4> floors) {
  if (scenario["decision.classify"] == false) return std::vector<float>(floors.nodes);
  const double least_goal = scenario.number("decision.classify_entropy") * floor_of(scenario);
  static Cache<std::pair<double, int>, std::vector<float>> known;
  return *known.get({least_goal, floors.nodes}, [&] {
    std::vector<float> bounds(floors.nodes);
    for (int node = 0; node < floors.nodes; ++node)
      bounds[node] = to_float(certainty_for(least_goal * floors.value_at(node)));
    return bounds;
  });
}

}  // namespace

ErrorCosts error_costs(const Settings& scenario, Task task) {
  if (task == Task::kClassify) return {};
  return {.miss = scenario.number("decision.miss_cost"),
          .false_alarm = scenario.number("decision.false_alarm_cost")};
}

bool follows_the_paper(const Settings& scenario, const SensorPair& pair, Task task) {
  const ErrorCosts costs = error_costs(scenario, task);
  return !pair.truth.is_measured() && pair.truth == pair.assumed &&
         StoppingRule(scenario, "decision.").is_papers() && costs.miss == 1 &&
         costs.false_alarm == 1;
}

void check_entropies(const Settings& scenario, const Terrain& terrain) {
  const double done = scenario.number("decision.done_entropy");
  const double found = scenario.number("decision.found_entropy");
  if (done > found)
    throw InputError(
        "decision.done_entropy is {}; give at most decision.found_entropy, which is {}", done,
        found);
  const double least_sure = terrain.least_sure_belief;
  if (least_sure > 0 && abs(to_log_odds(least_sure)) >= certainty_for(done)) {
    throw InputError(
        "world.prior is {}{}, whose entropy of {:.3g} is within decision.done_entropy ({}), so the "
        "mission would end "
        "without searching; lower decision.done_entropy, or give a prior nearer to 0.5",
        terrain.is_uniform() ? "" : "at its least sure ", least_sure,
        entropy_at(std::abs(logit(least_sure))), done);
  }
}

DecisionParams prepare_decision(const Settings& scenario, const GeneralParams& params,
                                Tables& tables) {
  const double done_entropy = scenario.number("decision.done_entropy");
  DecisionParams decision;
  decision.classifies = scenario["decision.classify"] == true;
  decision.open_below = certainty_for(done_entropy);
  decision.found_from = std::max(
      {certainty_for(scenario.number("decision.found_entropy")), params.present_above + 1, 1});
  constexpr double kUnderOneUnit = 0.99;  // A smaller entropy is stored as zero.
  decision.entropy_below = params.world.layout.has_fine_entropy()
                               ? kSaturation + 1
                               : certainty_for(kUnderOneUnit / kEntropyUnitsPerNat);
  decision.floors_per_entropy_unit =
      static_cast<float>(1 / (done_entropy * kEntropyUnitsPerNat * params.world.cells));
  decision.least_cost = static_cast<float>(scenario.number("decision.gamma") * floor_of(scenario));
  decision.risk = papers_rule(scenario, params, decision.least_cost, tables);
  decision.floors = decltype(decision.floors)::spanning(1, most_floors(scenario));
  decision.unsettled_below = tables.add(unsettled_bounds(scenario, decision.floors));
  return decision;
}

RuleTable tabulate_rule(const Settings& scenario, const SensorModel& assumed, Task task,
                        const Params& params, Tables& tables) {
  constexpr int kNodes = RuleTable::kNodes;
  const float least_cost = params.decision.least_cost;
  const auto axis = RuleTable::CostAxis::spanning(least_cost, least_cost * most_floors(scenario));
  std::vector<double> look_costs(axis.nodes);
  for (int row = 0; row < axis.nodes; ++row) look_costs[row] = axis.value_at(row);

  const double gate =
      std::min(std::sqrt(double{params.sensor(task).gate.most_squared}), assumed.range);
  const double node_width = farthest_look(gate, params.world.extent) / (kNodes - 1);
  const StoppingRule rule(scenario, "decision.");
  std::vector<float> lower(look_costs.size() * kNodes);
  std::vector<float> upper(lower.size());
  for (int node = 0; node < kNodes; ++node) {
    const auto thresholds =
        rule.thresholds(assumed.at(node * node_width), error_costs(scenario, task), look_costs);
    for (int row = 0; row < axis.nodes; ++row) {
      lower[row * kNodes + node] = static_cast<float>(thresholds[row].lower * kUnitsPerNat);
      upper[row * kNodes + node] = static_cast<float>(thresholds[row].upper * kUnitsPerNat);
    }
  }
  return {.nodes_per_cell = static_cast<float>(1 / node_width),
          .costs = axis,
          .lower = tables.add(lower),
          .upper = tables.add(upper)};
}

}  // namespace sortie::search
