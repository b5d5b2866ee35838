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

/// In LogOdds. The rule for a look that says less is that for this one, which never pays.
constexpr float kLeastEvidence = 64;

/// The least J*.
double floor_of(const Settings& scenario) {
  return scenario.number("decision.done_entropy") / math::kLn2;
}

float most_floors(const Settings& scenario) {
  return static_cast<float>(std::max(1 / floor_of(scenario), 1.0));
}

/// For every look that passes the gate of a sensor that follows the paper.
RiskTable papers_rule(const Settings& scenario, const Params& params, BeliefUnits units,
                      float least_cost, Tables& tables) {
  std::vector<float> evidences;
  for (const Task task : {Task::kSearch, Task::kClassify}) {
    const SensorParams& sensor = params.sensor(task);
    if (!sensor.follows_the_paper || sensor.table.bins.count == 0) continue;
    for (const float squared : {0.0F, sensor.gate.most_squared}) {
      const std::int32_t evidence = sensor.table.at(tables.bytes().data(), squared).evidence[1];
      evidences.push_back(std::max(to_float(evidence) * units.log_odds_per_unit(), kLeastEvidence));
    }
  }
  if (evidences.empty()) return {};
  const auto [weakest, strongest] = std::ranges::minmax(evidences);
  return build_risk_table(
      RiskTable::EvidenceAxis::spanning(weakest, strongest),
      RiskTable::CostAxis::spanning(least_cost, least_cost * most_floors(scenario)),
      scenario.whole("decision.lookahead"), tables);
}

std::vector<float> unsettled_bounds(const Settings& scenario, OctaveAxis<4> floors,
                                    BeliefUnits units) {
  if (scenario["decision.classify"] == false) return std::vector<float>(floors.nodes);
  const double least_goal = scenario.number("decision.classify_entropy") * floor_of(scenario);
  static Cache<std::tuple<double, int, bool>, std::vector<float>> known;
  return *known.get({least_goal, floors.nodes, units.is_coarse()}, [&] {
    std::vector<float> bounds(floors.nodes);
    for (int node = 0; node < floors.nodes; ++node)
      bounds[node] = to_float(units.at_least(certainty_for(least_goal * floors.value_at(node))));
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

DecisionParams prepare_decision(const Settings& scenario, const Params& params, int cells,
                                BeliefUnits units, Tables& tables) {
  const double done_entropy = scenario.number("decision.done_entropy");
  DecisionParams decision;
  decision.classifies = scenario["decision.classify"] == true;
  decision.rule_ignores_prior = StoppingRule(scenario, "decision.").is_walds();
  decision.open_below = units.at_least(certainty_for(done_entropy));
  decision.present_above = units.nearest(
      static_cast<LogOdds>(error_costs(scenario, Task::kSearch).indifference() * kUnitsPerNat));
  decision.found_above =
      std::max({units.at_least(certainty_for(scenario.number("decision.found_entropy"))) - 1,
                decision.present_above, 0});
  decision.floors_per_entropy_unit =
      static_cast<float>(1 / (done_entropy * kEntropyUnitsPerNat * cells));
  decision.entropy = tables.add(std::vector{entropy_pieces()});
  decision.least_cost = static_cast<float>(scenario.number("decision.gamma") * floor_of(scenario));
  decision.risk = papers_rule(scenario, params, units, decision.least_cost, tables);
  decision.floors = decltype(decision.floors)::spanning(1, most_floors(scenario));
  decision.unsettled_below = tables.add(unsettled_bounds(scenario, decision.floors, units));
  return decision;
}

void tabulate_rule_by_square(const Params& params, Task task, BeliefUnits units,
                             SensorParams& sensor, Tables& tables) {
  constexpr float kMostSquare = 40;  // A wider gate's farther cells are left to the kernel.
  const OctaveAxis<4> floors = params.decision.floors;
  sensor.whole_squares = 1 + truncate(std::min(sensor.gate.most_squared, kMostSquare));
  std::vector<Bounds> bounds;
  bounds.reserve(static_cast<std::size_t>(sensor.whole_squares) * floors.nodes);
  for (int square = 0; square < sensor.whole_squares; ++square) {
    for (int node = 0; node < floors.nodes; ++node)
      bounds.push_back(params.rule_at(tables.bytes().data(), task, to_float(square),
                                      floors.value_at(node), units.log_odds_per_unit()));
  }
  sensor.rule_by_square = tables.add(bounds);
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
