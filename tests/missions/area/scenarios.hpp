#pragma once

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "host/config/json_text.hpp"
#include "host/missions/area/search.hpp"
#include "host/missions/area/setting/points.hpp"
#include "tests/support/flying.hpp"

namespace sortie::testing {

/// `changes` are merged into the scenario. Both are JSON text.
inline Study area_study(std::string_view scenario, std::string_view changes = "{}",
                        std::uint64_t missions = 100'000) {
  Json merged = parse_json(scenario);
  merged.merge_patch(parse_json(changes));
  return study_of("area-search", merged.dump(), missions);
}

inline Flown fly_area(std::string_view scenario, std::string_view changes = "{}",
                      std::uint64_t missions = 100'000) {
  return fly_without_records(area_study(scenario, changes, missions));
}

inline area::Search search_of(std::string_view scenario, std::string_view changes = "{}") {
  return area::Search(area_study(scenario, changes).scenario());
}

/// Within four standard errors, and the rounding of single precision.
inline void expect_mean(const Flown& flown, const std::string& metric, double expected,
                        double share = 1e-5) {
  EXPECT_NEAR(flown.mean(metric), expected, 4 * flown.se(metric) + share * expected) << metric;
}

/// Tests points a metre apart against a box.
inline bool enters(const area::Lines& lines, const Window& box) {
  for (const area::Line& line : lines) {
    for (std::size_t step = 0; step < line.steps.size(); ++step) {
      const Vec way = line.point(step + 1) - line.point(step);
      for (int metres = 0; metres < way.norm(); ++metres) {
        if (box.contains(Vec(line.point(step) + metres * way.normalized()))) return true;
      }
    }
  }
  return false;
}

}  // namespace sortie::testing
