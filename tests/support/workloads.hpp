#pragma once

// Small studies that between them reach every path of the kernels. Each back end must fly them all
// to the same bytes.

#include <array>
#include <cstdint>

#include "tests/support/flying.hpp"

namespace sortie::testing {

struct Workload {
  const char* name;
  const char* mission;
  const char* scenario;
  std::uint64_t missions;

  [[nodiscard]] Study study() const { return study_of(mission, scenario, missions); }
};

inline constexpr auto kWorkloads = std::to_array<Workload>({
    {"paper", "search", R"({"vehicle.max_steps": 800})", 24},
    {"wide_gate", "search", R"({"decision.gate": 0.6})", 10},
    {"weak_and_slow", "search", R"({"search_sensor": {"range": 4, "peak_accuracy": 0.8},
        "classify_sensor": {"range": 3, "peak_accuracy": 0.8}, "vehicle": {"max_steps": 400, "max_speed": 1.5}})",
     10},
    {"fine_entropy", "search",
     R"({"world": {"width": 29, "height": 9}, "decision.done_entropy": 1e-12})", 6},
    {"fine_evidence", "search",
     R"({"world": {"width": 70, "height": 40}, "search_sensor.peak_accuracy": 0.52, "vehicle": {"max_speed": 2.5, "max_steps": 60}})",
     2},
    {"sparse_and_far", "search", R"({"world": {"width": 90, "height": 70, "prior": 0.002}})", 3},
    {"mostly_unvisited", "search",
     R"({"world": {"width": 200, "height": 131, "prior": 0.7, "class_prior": 0.8},
        "search_sensor.range": 2, "classify_sensor.range": 30, "vehicle.max_steps": 150})",
     3},
    {"many_patches", "search",
     R"({"world": {"width": 50, "height": 47}, "search_sensor.range": 25,
        "decision.gate": 0.7, "vehicle.max_steps": 300})",
     3},
    {"long_range", "search", R"({"world": {"width": 130, "height": 120, "prior": 0.001},
        "search_sensor.range": 40, "vehicle.max_speed": 33})",
     2},
    {"beyond_the_stencil", "search",
     R"({"world": {"width": 220, "height": 200}, "search_sensor.range": 1000, "vehicle.max_steps": 5})",
     2},
    {"one_cell", "search",
     R"({"world": {"width": 1, "height": 1, "prior": 0.5}, "search_sensor.peak_accuracy": 0.7})",
     600},
    {"measured_fleet", "search",
     R"({"world": {"width": 45, "height": 19, "cell_size": 5, "undetectable_fraction": 0.1, "truth": 0.1},
        "search_sensor": {"curve": [[0, 0.9, 0.05], [17, 0.4, 0]], "assumed.pfa": 0.02}, "classify_sensor": {"range": 12, "peak_accuracy": 1},
        "decision": {"rule": "optimal", "miss_cost": 3}, "vehicle": {"count": 3, "max_speed": 8, "max_distance": 1500}})",
     3},
    {"fleet_to_the_end", "search",
     R"({"world": {"width": 37, "height": 20, "prior": 0.02}, "vehicle": {"count": 2, "start": [0, 0]}, "decision.done_entropy": 1e-9})",
     2},
    {"lookahead", "search",
     R"({"world.width": 40, "policy.name": "lookahead", "search_sensor": {"range": 3, "peak_accuracy": 0.9}, "vehicle": {"count": 2, "max_steps": 60}})",
     2},
    {"most_likely", "search",
     R"({"world.height": 37, "policy.name": "most-likely", "decision.rule": "sprt", "vehicle": {"count": 2, "max_steps": 90, "max_speed": 2.5}})",
     2},
    {"spiral", "search",
     R"({"policy.name": "spiral", "search_sensor.range": 2.5, "vehicle.max_steps": 150})", 2},
    {"random", "search", R"({"policy.name": "random", "vehicle": {"count": 2, "max_steps": 40}})",
     2},
    {"waypoints", "search",
     R"({"policy": {"name": "waypoints", "waypoints": [[0, 0], [19.4, 3], [2, 19]]}, "vehicle": {"count": 2, "max_speed": 1.5}})",
     2},
    {"blind_straight_down", "search",
     R"({"world": {"width": 14, "height": 9, "prior": 0.6}, "search_sensor.curve": [[1, 0.02, 0.02], [2, 0.95, 0.02], [4, 0.9, 0.02]],
        "classify_sensor.curve": [[0, 0.5, 0.5], [2, 0.99, 0.01]], "vehicle.max_speed": 1.7, "decision.done_entropy": 0.01})",
     2},
    {"oblique_lanes", "search",
     R"({"policy": {"name": "lawnmower", "heading_deg": 30}, "search_sensor.range": 3, "decision.classify": false, "vehicle": {"count": 2, "max_steps": 60}})",
     2},
    {"guided", "guided-search",
     R"({"pattern": {"rows": 5, "columns": 7, "spacing": 3, "row_spacing": 3.5, "heading_deg": 10, "scattered_fraction": 0.05}, "survey.columns": 4})",
     1},
    {"cell", "cell",
     R"({"accuracy": 0.6, "cost": 0.002, "prior": 0.3, "rule": "optimal", "max_looks": 60})", 5000},
    {"minefield_clutter", "minefield", R"({"survey.clutter_density": 0.008, "map.cell": 2})", 3},
    {"minefield_hidden_columns", "minefield",
     R"({"pattern.columns": 12, "survey": {"centre_column": 5, "detection_probability": 0.7},
        "fit": {"hidden_columns": 2, "turn_cells": 2}, "map.cell": 2})",
     2},
    {"minefield_few_points", "minefield",
     R"({"pattern": {"rows": {"uniform": [1, 3]}, "columns": 4}, "fit.model": "no-drift",
        "survey.detection_probability": {"uniform": [0, 1]}})",
     12},
    {"minefield_blind", "minefield",
     R"({"pattern": {"rows": 4, "columns": 6, "shear": 0.9, "alternating": true},
        "noise": {"start": 0.5, "gap": 0.4}, "fit.blind": true, "map.cell": 2})",
     2},
    {"area_lanes", "area-search",
     R"({"area": {"width": 900, "height": 400}, "objects": {"expected": 25, "undetectable_fraction": 0.1}, "policy.spacing": 45,
        "sensor": {"curve": [[10, 0], [15, 0.8], [75, 0.1]], "sideways": true, "false_contacts": 9}, "vehicle": {"count": 2, "navigation_error": 8}})",
     270},
    {"area_spiral", "area-search",
     R"({"objects.prior": {"centre": [0, 0], "sigma": 150}, "sensor": {"sweep_width": 50, "shape": "inverse-cube", "max_range": 120, "correlation": 0.5},
        "policy.name": "spiral", "vehicle": {"max_distance": 3000, "navigation_error": 5}})",
     300},
    {"area_adrift", "area-search",
     R"({"objects": {"count": 2, "prior": {"centre": [0, 0], "sigma": 900}}, "sensor.sweep_width": 400, "policy.name": "sector",
        "drift": {"current": [[0, 0.2, 0], [9000, 0, -0.3]], "wind": [5, 5], "leeway": "person-in-water"}, "vehicle": {"count": 2, "speed": 4, "delay": 7200}})",
     100},
});

/// Paired cases that differ in their kernel's type, their workspace and their number of curve
/// points.
inline constexpr std::string_view kMixedCases = R"({"mission": "search", "missions": 5,
    "scenario": {"world": {"width": 9, "height": 7}, "vehicle.max_steps": 20, "search_sensor.range": 3},
    "variants": {"plain": {}, "longer": {"vehicle.max_steps": 45, "world.width": 30},
                 "fine": {"search_sensor.peak_accuracy": 0.52}, "random": {"policy.name": "random"}}})";

inline constexpr auto kNameOfParameter = [](const auto& info) {
  return std::string(info.param.name);
};

}  // namespace sortie::testing
