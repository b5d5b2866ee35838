#include "tests/missions/search/reference.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <optional>

#include "host/backend/cpu.hpp"
#include "host/missions/search/prepare.hpp"
#include "tests/support/workloads.hpp"

namespace sortie::testing {
namespace {

constexpr auto kScenarios = std::to_array<Workload>({
    {"paper", "search", "{}", 40},
    {"wide_gate", "search", R"({"decision.gate": 0.6})", 20},
    {"weak_and_slow", "search", R"({"search_sensor": {"range": 4, "peak_accuracy": 0.8},
        "classify_sensor": {"range": 3, "peak_accuracy": 0.8}, "vehicle": {"max_steps": 400, "max_speed": 2}})",
     40},
    {"slower_than_a_cell", "search",
     R"({"world": {"width": 9, "height": 7}, "search_sensor.range": 2.45, "vehicle.max_speed": 0.75})",
     20},
    {"sparse_over_many_tiles", "search",
     R"({"world": {"width": 70, "height": 53, "prior": 0.003}, "search_sensor.range": 6.5})", 10},
    {"mostly_unvisited", "search",
     R"({"world": {"width": 60, "height": 70, "prior": 0.1}, "vehicle": {"start": [31, 47], "max_steps": 60}})",
     20},
    {"likely_objects", "search",
     R"({"world": {"width": 50, "height": 40, "prior": 0.93, "class_prior": 0.7},
        "search_sensor.range": 3, "classify_sensor.range": 25, "vehicle.max_steps": 900})",
     20},
    {"one_row", "search", R"({"world": {"width": 45, "height": 1}, "vehicle.travel_gain": 0.37})",
     40},
    {"one_column", "search", R"({"world": {"width": 1, "height": 45, "class_prior": 0.1}})", 40},
    {"one_cell", "search",
     R"({"world": {"width": 1, "height": 1, "prior": 0.4}, "search_sensor.peak_accuracy": 0.7, "classify_sensor.peak_accuracy": 0.7})",
     100},
    {"range_below_a_cell", "search",
     R"({"world": {"width": 6, "height": 5}, "search_sensor": {"range": 0.7, "peak_accuracy": 0.9}, "classify_sensor.range": 0.4})",
     20},
    {"range_beyond_the_world", "search",
     R"({"world": {"width": 12, "height": 10}, "search_sensor": {"range": 60, "peak_accuracy": 0.9}, "classify_sensor.range": 90})",
     40},
    {"free_looks", "search",
     R"({"world": {"width": 10, "height": 10}, "decision": {"gamma": 0, "lookahead": 5}})", 40},
    {"no_gate", "search",
     R"({"world": {"width": 10, "height": 10}, "decision.gate": 0, "classify_sensor.range": 3})",
     40},
    {"strictest_gate", "search",
     R"({"decision": {"gate": 1, "gamma": 0.4}, "search_sensor.peak_accuracy": 0.93})", 20},
    {"finest_entropy", "search",
     R"({"world": {"width": 17, "height": 13}, "decision": {"done_entropy": 1e-12, "classify_entropy": 1e-12}})",
     20},
    {"weakest_sensors", "search",
     R"({"world": {"width": 7, "height": 6}, "search_sensor": {"range": 2.5, "peak_accuracy": 0.502},
        "classify_sensor.peak_accuracy": 0.502, "vehicle.max_steps": 300})",
     20},
    {"weakest_in_16_bits", "search",
     R"({"world": {"width": 12, "height": 9}, "search_sensor": {"range": 4.3, "peak_accuracy": 0.63},
        "classify_sensor.peak_accuracy": 0.63, "vehicle.max_steps": 300})",
     20},
    {"coarse_entropy", "search", R"({"decision": {"done_entropy": 0.1, "classify_entropy": 0.5}})",
     40},
    {"certainly_empty", "search", R"({"world": {"width": 40, "prior": 0}})", 10},
    {"certainly_full", "search", R"({"world": {"width": 36, "height": 5, "prior": 1}})", 10},
    {"certain_class", "search", R"({"world.class_prior": 1})", 20},
});

/// Empty if the kernel flew the very mission that the reference did. Nothing where the model itself
/// leaves the mission to rounding.
std::optional<std::string> difference_from_reference(const Study& study, const Plan& plan,
                                                     Worker& worker, std::uint64_t mission) {
  // Each look's evidence is rounded to 1e-7, and looks add up.
  constexpr double kRelativeError = 1e-4;
  const ReferenceOutcome expected =
      fly_reference(study.scenario(), study.seed(), mission, Distances::kAsTabulated);
  if (expected.rounding_decided) return std::nullopt;
  const std::vector<double> row =
      worker.rows_of(plan, study.seed(), {.first = mission, .count = 1});

  for (const MetricInfo& metric : study.kind().metrics) {
    const double wanted = expected.metrics.at(metric.name == "seconds" ? "steps" : metric.name);
    const bool is_count = wanted == std::round(wanted) && metric.name != "distance";
    const double tolerance = is_count ? 1e-9 : kRelativeError * wanted;
    if (!(std::abs(row[metric.column] - wanted) <= tolerance))
      return fmt::format("{} is {}, not {}", metric.name, row[metric.column], wanted);
  }
  const double resolution = study.scenario().number("decision.done_entropy") / 128;
  const std::vector<std::int64_t> steps =
      study.kind().curve_axes(study.scenario(), study.model_version()).points;
  const Tally tally = worker.tally_of(plan, study.seed(), {.first = mission, .count = 1});
  for (std::size_t point = 0; point < steps.size(); ++point) {
    const auto& wanted =
        expected.curves[std::min<std::size_t>(steps[point], expected.curves.size() - 1)];
    for (const MetricInfo& curve : std::span(study.kind().curves).first(wanted.size())) {
      const double unit = curve.scale == Scale::kFraction ? 1 / kCurveUnitsInOne : 1;
      const double value =
          static_cast<double>(tally.curves[point * search::kCurveCount + curve.column].samples) *
          unit;
      if (std::abs(value - wanted[curve.column]) <= kRelativeError * value + resolution) continue;
      return fmt::format("{} at step {} is {}, not {}", curve.name, steps[point], value,
                         wanted[curve.column]);
    }
  }
  return "";
}

/// How each of a scenario's missions that is not the reference's differs from it.
std::vector<std::string> differing_missions(const Workload& scenario) {
  const Study study = scenario.study();
  const Plan plan =
      search::prepare_with(study.scenario(), search::BeliefUnits(/*is_coarse=*/false));
  const Workers workers = cpu_workers(1);
  std::vector<std::string> differences;
  for (std::uint64_t mission = 0, compared = 0; compared < study.missions(); ++mission) {
    if (mission == 10 * study.missions()) throw std::runtime_error("rounding decides nearly all");
    const auto difference = difference_from_reference(study, plan, *workers.front(), mission);
    if (!difference) continue;
    ++compared;
    if (!difference->empty())
      differences.push_back(fmt::format("{}, mission {}: {}", scenario.name, mission, *difference));
  }
  return differences;
}

// A mission makes thousands of choices. One that is within the tables' accuracy of a tie may go the
// other way and change all that follows, so about 1% of the missions differ.
TEST(SearchScenarios, FlyTheSameMissionsIn32BitsAsThePaperInFloat64) {
  std::vector<std::string> all;
  std::uint64_t missions = 0;
  for (const Workload& scenario : kScenarios) {
    const std::vector<std::string> differences = differing_missions(scenario);
    // A fault that only this scenario reaches must not hide among the others.
    EXPECT_LE(differences.size(), 2) << scenario.name;
    all.insert(all.end(), differences.begin(), differences.end());
    missions += scenario.missions;
  }
  EXPECT_LE(all.size(), missions / 100) << fmt::format("{}", fmt::join(all, "\n"));
  RecordProperty("differing", fmt::format("{} of {}", all.size(), missions));
}

using SearchScenario = ::testing::TestWithParam<Workload>;

// As users fly it: mostly in 16 bits, where rounding soon makes a mission another.
TEST_P(SearchScenario, HasTheMeansOfThePaperInFloat64) {
  const Study study = study_of("search", GetParam().scenario, 2000);
  const Flown flown = fly(study);
  const std::uint64_t missions = GetParam().missions;
  std::map<std::string, double> sums;
  for (std::uint64_t mission = 0; mission < missions; ++mission) {
    for (const auto& [metric, value] :
         fly_reference(study.scenario(), study.seed() + 1, mission, Distances::kExact).metrics)
      sums[metric] += value;
  }
  for (const char* metric :
       {"steps", "search_steps", "classify_steps", "observations", "distance"}) {
    const double se = flown.se(metric) * std::sqrt(1 + static_cast<double>(study.missions()) /
                                                           static_cast<double>(missions));
    EXPECT_NEAR(sums[metric] / static_cast<double>(missions), flown.mean(metric),
                4 * se + 0.005 * flown.mean(metric))
        << metric;
  }
}

INSTANTIATE_TEST_SUITE_P(All, SearchScenario, ::testing::ValuesIn(kScenarios), kNameOfParameter);

}  // namespace
}  // namespace sortie::testing
