#include "host/search/illustrate.hpp"

#include <algorithm>
#include <cmath>

#include "host/brief.hpp"
#include "host/cell/rule.hpp"
#include "host/mission/kind.hpp"
#include "host/risk/belief.hpp"
#include "host/search/prepare.hpp"

namespace sortie::search {
namespace {

double accuracy_at(const SensorParams& sensor, float distance_squared) {
  return probability_at(sensor.model.look_at(distance_squared).evidence / kUnitsPerNat);
}

Json describe_sensor(const SensorParams& sensor) {
  constexpr int kPoints = 64;
  Json json{{"gate", brief(std::sqrt(sensor.gate.most_squared))}};
  for (int point = 0; point <= kPoints; ++point) {
    const float distance = std::sqrt(sensor.footprint.most_squared) * to_float(point) / kPoints;
    json["distance"].push_back(brief(distance));
    json["accuracy"].push_back(brief(accuracy_at(sensor, distance * distance)));
  }
  return json;
}

}  // namespace

Json illustrate(const Settings& scenario) {
  const Params params = std::get<Kernel>(prepare(scenario).kernel).params;
  const SensorParams& sensor = params.search_sensor;
  const double first_uncertainty =
      entropy_at(std::abs(logit(scenario.number("world.prior")))) / math::kLn2;
  Settings one_cell(mission_kind("cell").keys);
  one_cell.set(
      "", {{"accuracy", brief(std::max(accuracy_at(sensor, sensor.gate.most_squared), 0.501), 3)},
           {"cost", brief(scenario.number("decision.gamma") * first_uncertainty, 3)},
           {"lookahead", scenario["decision.lookahead"]}});
  return {{"search_sensor", describe_sensor(sensor)},
          {"classify_sensor", describe_sensor(params.classify_sensor)},
          {"risk", cell::describe_risk(one_cell)}};
}

}  // namespace sortie::search
