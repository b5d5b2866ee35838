#include "host/missions/search/illustrate.hpp"

#include <algorithm>
#include <cmath>

#include "host/base/rounding.hpp"
#include "host/missions/cell/rule.hpp"
#include "host/missions/risk/belief.hpp"
#include "host/missions/search/decisions.hpp"
#include "host/missions/search/sensors.hpp"
#include "host/model/kind.hpp"

namespace sortie::search {
namespace {

double gate_of(const Settings& scenario, const SensorModel& model) {
  return std::sqrt(outline_sensor(model, scenario.number("decision.gate")).gate.most_squared);
}

Json describe_model(const SensorModel& model, double cell_size) {
  constexpr int kPoints = 128;
  Json json{{"measured", model.is_measured()}};
  for (int point = 0; point <= kPoints; ++point) {
    const double distance = model.range * point / kPoints;
    json["distance"].push_back(to_digits(distance * cell_size));
    json["pd"].push_back(to_digits(model.at(distance).detection));
    json["pfa"].push_back(to_digits(model.at(distance).false_alarm));
  }
  return json;
}

/// The paper's Figure 2, for a look at the gate as the mission begins.
Json first_risk(const Settings& scenario, const Terrain& terrain, const SensorModel& sensor) {
  double entropy = 0;
  double cells = 0;
  terrain.for_each_prior([&](int x, int y, int more) {
    entropy += more * entropy_at(std::abs(logit(terrain.belief_at(x, y))));
    cells += more;
  });
  Settings one_cell(mission_kind("cell").keys);
  one_cell.set(
      "",
      {{"accuracy", to_digits(std::max(sensor.at(gate_of(scenario, sensor)).detection, 0.501), 3)},
       {"cost", to_digits(scenario.number("decision.gamma") * entropy / (cells * math::kLn2), 3)},
       {"lookahead", scenario["decision.lookahead"]}});
  return cell::describe_risk(one_cell);
}

}  // namespace

Json describe_sensor(const Settings& scenario, const std::string& section, double cell_size) {
  const SensorPair pair(scenario, section, cell_size);
  return {
      {"gate", to_digits(gate_of(scenario, pair.assumed) * cell_size)},
      {"true", describe_model(pair.truth, cell_size)},
      {"assumed", pair.assumed == pair.truth ? Json() : describe_model(pair.assumed, cell_size)}};
}

Json illustrate(const Settings& scenario) {
  const auto shared = Terrain::of(scenario);
  const Terrain& terrain = *shared;
  const SensorPair search(scenario, "search_sensor", terrain.cell_size);
  return {{"is_the_papers",
           follows_the_paper(scenario, search, Task::kSearch) && terrain.cell_size == 1 &&
               terrain.is_uniform() && scenario["policy.name"] == "entropy" &&
               scenario["vehicle.count"] == 1 && scenario["decision.classify"] == true},
          {"search_sensor", describe_sensor(scenario, "search_sensor", terrain.cell_size)},
          {"classify_sensor", scenario["decision.classify"] == true
                                  ? describe_sensor(scenario, "classify_sensor", terrain.cell_size)
                                  : Json()},
          {"risk", follows_the_paper(scenario, search, Task::kSearch)
                       ? first_risk(scenario, terrain, search.truth)
                       : Json()}};
}

}  // namespace sortie::search
