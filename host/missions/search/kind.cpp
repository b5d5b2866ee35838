#include "host/missions/search/kind.hpp"

#include "host/missions/search/budget.hpp"
#include "host/missions/search/illustrate.hpp"
#include "host/missions/search/keys.hpp"
#include "host/missions/search/prepare.hpp"
#include "host/missions/search/ranges.hpp"
#include "host/missions/search/trace.hpp"
#include "kernels/missions/search/kernel.hpp"

namespace sortie {
namespace search {
namespace {

std::vector<MetricInfo> metrics() {
  using enum Metric;
  using enum Scale;
  using enum Censoring;
  return {
      {kObjects, "objects", kAmount, "objects", "True objects", kNone, Worse::kNeither},
      {kSteps, "steps", kAmount, "steps", "Steps of both kinds", kCutShort},
      {kSearchSteps, "search_steps", kAmount, "steps", "Search steps, summed over the vehicles",
       kCutShort},
      {kClassifySteps, "classify_steps", kAmount, "steps",
       "Classification steps, summed over the vehicles", kCutShort},
      {kSeconds, "seconds", kAmount, "s", "The time that they take", kCutShort},
      {kDistance, "distance", kAmount, "m", "The length of all the vehicles' paths", kCutShort},
      {kObservations, "observations", kAmount, "looks",
       "Search looks, one for each cell of each footprint", kCutShort},
      {kCompleted, "completed", kYesNo, "", "1 unless a budget cut the mission short", kNone,
       Worse::kLower},
      {kMisses, "misses", kAmount, "objects", "Objects finally declared absent"},
      {kFalseAlarms, "false_alarms", kAmount, "cells", "Empty cells finally declared present"},
      {kMisclassified, "misclassified", kAmount, "objects",
       "Objects finally declared present, with the wrong class. No mission has it unless it "
       "classifies"},
      {kPeakMisses, "peak_misses", kAmount, "objects", "The most standing misses at any step"},
      {kPeakFalseAlarms, "peak_false_alarms", kAmount, "cells",
       "The most standing false alarms at any step"},
      {kAnyMissed, "any_missed", kYesNo, "", "1 where `misses` is above 0"},
      {kUnsearchedFraction, "unsearched_fraction", kFraction, "",
       "The share of cells that were never within the search sensor's range"},
      {kUncertainty, "uncertainty", kFraction, "", "The final J"},
      {kMaxEntropy, "max_entropy", kAmount, "nats", "The highest final search entropy"},
      {kExpectedMisses, "expected_misses", kAmount, "objects",
       "The sum of p over cells declared absent"},
      {kExpectedFalseAlarms, "expected_false_alarms", kAmount, "cells",
       "The sum of 1 - p over cells declared present"},
  };
}

std::vector<MetricInfo> curves() {
  using enum Curve;
  using enum Scale;
  std::vector<MetricInfo> all{
      {kUncertainty, "uncertainty", kFraction, "",
       "J: the mean search entropy, as a share of its most"},
      {kStandingMisses, "standing_misses", kAmount, "objects",
       "Objects whose standing decision is absent"},
      {kStandingFalseAlarms, "standing_false_alarms", kAmount, "cells",
       "Empty cells whose standing decision is present"},
      {kFGivenG, "f_given_g", kAmount, "objects", "G objects whose standing class is F"},
      {kGGivenF, "g_given_f", kAmount, "objects", "F objects whose standing class is G"},
  };
  for (MetricInfo& curve : all) curve.axis = "time (steps)";
  all.push_back(MetricInfo(kFoundByTime, "found_by_time", kFraction, "",
                           "The share of the objects that have been looked at and are believed "
                           "present, in missions that have any")
                    .along("time (s)")
                    .given("objects"));
  all.push_back(
      MetricInfo(kFoundByDistance, "found_by_distance", kFraction, "",
                 "The share of the objects found so far, by the distance of all vehicles together")
          .along("distance (m)")
          .given("objects"));
  return all;
}

bool is_timed(const Settings& scenario) {
  return scenario["vehicle.step_seconds"] != 1 || scenario.has("vehicle.max_seconds");
}

/// Whether it is a search for the risk that remains, rather than the paper's kind.
bool states_its_risk(const Settings& scenario) {
  return is_timed(scenario) || scenario["decision.classify"] == false ||
         scenario.has("search_sensor.curve");
}

}  // namespace
}  // namespace search

const MissionKind& search_kind() {
  static const MissionKind kind{
      .name = "search",
      .help =
          "A vehicle searches a grid for objects and classifies them "
          "(Wang et al.). The defaults are the paper's.",
      .model_version = search::kModelVersion,
      .keys = search::keys(),
      .metrics = search::metrics(),
      .curves = search::curves(),

      .headline = {{"steps", [](const Settings& scenario) { return !search::is_timed(scenario); }},
                   {"misses"},
                   {"expected_misses", search::states_its_risk},
                   {"false_alarms"},
                   {"misclassified",
                    [](const Settings& scenario) { return scenario["decision.classify"] == true; }},
                   {"seconds", search::is_timed},
                   {"peak_misses",
                    [](const Settings& scenario) { return !search::states_its_risk(scenario); }}},
      .claim = Claim{.actual = "misses", .claimed = "expected_misses"},
      .narrow_ranges = search::narrow_ranges,
      .curve_axes = search::curve_axes,
      .unseen_effort = search::unseen_effort,
      .prepare = search::prepare,
      .trace = search::trace,
      .tracks = search::tracks,
      .illustrate = search::illustrate,
      .phrases = {{"misses", "number of objects missed"},
                  {"expected_misses", "number of misses that the vehicle claims"},
                  {"misclassified", "number of objects misclassified"},
                  {"peak_misses", "peak number of objects wrongly dismissed"},
                  {"peak_false_alarms", "peak number of false alarms"},
                  {"any_missed", "chance of missing something"},
                  {"completed", "chance of finishing"},
                  {"seconds", "time that the search takes"},
                  {"distance", "distance flown"},
                  {"policy.name", "policy"},
                  {"decision.classify", "classifying"},
                  {"decision.gamma", "price of a look"},
                  {"search_sensor.range", "sensor's range"},
                  {"search_sensor.peak_accuracy", "sensor's accuracy"},
                  {"vehicle.max_speed", "speed"},
                  {"vehicle.max_seconds", "search time"},
                  {"vehicle.max_distance", "search distance"}},
      .leaves_out =
          {"Each look errs independently of the last, so repeated looks always help, unless an "
           "object is undetectable.",
           "Objects stay still, and a cell holds at most one.",
           "Vehicles know where they are, turn at once, and share all that they see.",
           "The sensor depends on range alone, and not on the seabed, the aspect or the weather."},
      .planning = MissionKind::Planning::kAtEveryStep};
  return kind;
}

}  // namespace sortie
