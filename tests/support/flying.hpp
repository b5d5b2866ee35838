#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "host/backend/worker.hpp"
#include "host/study/study.hpp"

namespace sortie::testing {

/// A study of `missions` with seed 1. `scenario` is JSON text, whose keys may be dotted.
Study study_of(const std::string& mission, std::string_view scenario, std::uint64_t missions);
Plan plan_of(const Study& study);

/// Everything that a campaign leaves.
struct Flown {
  Json summary;
  std::string curves;
  std::vector<double> rows;
  const MissionKind* kind = nullptr;

  [[nodiscard]] const Json& figures(const std::string& metric) const {
    return summary["cases"][0]["metrics"].at(metric);
  }
  [[nodiscard]] double mean(const std::string& metric) const {
    return figures(metric)["mean"].get<double>();
  }
  [[nodiscard]] double se(const std::string& metric) const {
    return figures(metric)["se"].get<double>();
  }
  /// The metric of each mission.
  [[nodiscard]] std::vector<double> column(const std::string& metric) const;
};

Flown fly(const Study& study, const Plan& plan, const Workers& workers,
          std::uint64_t first_mission = 0);
/// On the CPU; on its fastest instruction set by default.
Flown fly(const Study& study, std::string_view isa = "", unsigned threads = 2);

/// Fails the test unless both hold the same bytes.
void expect_same(const Flown& actual, const Flown& expected);

/// The message of the InputError that `action` must throw.
std::string complaint_of(const std::function<void()>& action);

}  // namespace sortie::testing
