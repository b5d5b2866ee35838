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
     "scenario": {"pattern": {"rows": 9, "columns": 14, "spacing": 5, "row_spacing": 6}}},
    {"name": "area search, small", "mission": "area-search",
     "scenario": {"area": {"width": 3704, "height": 1852}, "objects.expected": 20, "vehicle.navigation_error": 10, "policy.spacing": 40,
                  "sensor": {"curve": [[10, 0], [15, 0.8], [60, 0.8], [75, 0]], "sideways": true}}},
    {"name": "area search, large", "mission": "area-search",
     "scenario": {"objects": {"count": 20, "prior": {"centre": [0, 0], "sigma": 3000}}, "drift": {"wind": [0, 10], "leeway": "raft-no-ballast"},
                  "sensor": {"sweep_width": 1000, "shape": "inverse-cube"}, "policy.name": "expanding-square",
                  "vehicle": {"speed": 45, "delay": 20000, "max_seconds": 7200, "navigation_error": 200}}}
  ])";
  std::vector<Workload> all;
  for (const Json& document : parse_json(kStudies))
    all.push_back({.name = document.at("name"), .study = Study(document)});
  return all;
}

}  // namespace sortie::bench
