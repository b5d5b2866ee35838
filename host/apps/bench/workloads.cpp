#include "host/apps/bench/workloads.hpp"

#include "host/config/json_text.hpp"

namespace sortie::bench {

std::vector<Workload> workloads() {
  constexpr std::string_view kStudies = R"([
    {"name": "search, small", "mission": "search", "scenario": {"vehicle.max_steps": 800}},
    {"name": "search, large", "mission": "search",
     "scenario": {"world": {"width": 512, "height": 512, "prior": 0.001}, "search_sensor.range": 30, "vehicle.max_steps": 500}},
    {"name": "real search, small", "mission": "search",
     "scenario": {"search_sensor": {"range": 4, "peak_accuracy": 0.8}, "policy.name": "lookahead", "vehicle": {"max_speed": 2, "max_steps": 400}}},
    {"name": "real search, large", "mission": "search",
     "scenario": {"world": {"width": 200, "height": 100, "prior": 0.001}, "search_sensor.curve": [[0, 0.6, 0.01], [10, 0.15, 0.03]],
                  "policy.name": "lawnmower", "vehicle": {"count": 3, "max_speed": 3, "max_steps": 500}}},
    {"name": "cell, small", "mission": "cell"},
    {"name": "cell, large", "mission": "cell", "scenario": {"accuracy": 0.55, "cost": 1e-5, "rule": "optimal"}},
    {"name": "minefield, small", "mission": "minefield"},
    {"name": "minefield, large", "mission": "minefield",
     "scenario": {"pattern": {"rows": 24, "columns": 24, "turn_deg": 0.3}, "noise.turn_deg": 0.3, "survey.columns": 8}},
    {"name": "guided search, small", "mission": "guided-search",
     "scenario": {"pattern": {"rows": 5, "columns": 8, "spacing": 4, "row_spacing": 5}}},
    {"name": "guided search, large", "mission": "guided-search",
     "scenario": {"pattern": {"rows": 9, "columns": 14, "spacing": 5, "row_spacing": 6}}}
  ])";
  std::vector<Workload> all;
  for (const Json& document : parse_json(kStudies))
    all.push_back({.name = document.at("name"), .study = Study(document)});
  return all;
}

}  // namespace sortie::bench
