#include "host/missions/guided/kind.hpp"

#include <fmt/format.h>

#include "host/missions/guided/keys.hpp"
#include "host/missions/guided/prepare.hpp"
#include "host/missions/guided/trace.hpp"
#include "host/missions/search/illustrate.hpp"
#include "host/missions/search/kind.hpp"
#include "kernels/missions/guided/kernel.hpp"

namespace sortie {

namespace guided {
namespace {

MetricInfo milestone(Metric metric, int percent) {
  return MetricInfo(metric, fmt::format("distance_to_{}", percent), Scale::kAmount, "m",
                    fmt::format("Until {}% of the mines are found. Censored at the budget, or with "
                                "none at the mission's end",
                                percent),
                    Censoring::kCutShort)
      .given(fmt::format("reached_{}", percent));
}

MetricInfo reached(Metric metric, int percent) {
  return {metric,
          fmt::format("reached_{}", percent),
          Scale::kYesNo,
          "",
          fmt::format("1 where {}% of them were found", percent),
          Censoring::kNone,
          Worse::kLower};
}

std::vector<MetricInfo> metrics() {
  using enum Metric;
  using enum Scale;
  using enum Censoring;
  const auto of_search = [](Metric metric, std::string_view name) {
    MetricInfo info = *std::ranges::find(search_kind().metrics, name, &MetricInfo::name);
    info.column = static_cast<std::size_t>(metric);
    return info;
  };
  return {
      milestone(kDistanceTo50, 50),
      milestone(kDistanceTo90, 90),
      milestone(kDistanceTo95, 95),
      reached(kReached50, 50),
      reached(kReached90, 90),
      reached(kReached95, 95),
      {kObjects, "objects", kAmount, "objects", "Mines outside the window", kNone, Worse::kNeither},
      {kDistance, "distance", kAmount, "m", "The length of the vehicle's path", kCutShort},
      {kSeconds, "seconds", kAmount, "s", "The time that it takes", kCutShort},
      of_search(kObservations, "observations"),
      of_search(kCompleted, "completed"),
      of_search(kMisses, "misses"),
      of_search(kFalseAlarms, "false_alarms"),
      of_search(kAnyMissed, "any_missed"),
      of_search(kUnsearchedFraction, "unsearched_fraction"),
      of_search(kExpectedMisses, "expected_misses"),
      of_search(kExpectedFalseAlarms, "expected_false_alarms"),
      {kSurveyDistance, "survey_distance", kAmount, "m", "The length of the survey itself"},
      {kSurveyFinds, "survey_finds", kAmount, "cells", "The cells that it declared present", kNone,
       Worse::kNeither},
      {kSurveyMisses, "survey_misses", kAmount, "objects",
       "The mines that it missed in the window"},
      {kSaidPattern, "said_pattern", kYesNo, "",
       "With `guided`: 1 where the survey's verdict was `pattern`", kNone, Worse::kNeither},
      {kFits, "fits", kAmount, "fits", "How often the pattern was fitted anew", kNone,
       Worse::kNeither},
  };
}

/// A field whose pattern is not found needs nearly the whole sweep to reach a milestone.
double unseen_effort(const MetricInfo& metric, const MetricRanges& /*ranges*/,
                     std::span<const Extremes> sample) {
  const Extremes& distances = sample[static_cast<std::size_t>(Metric::kDistance)];
  return metric.unit == "m" ? distances.highest.places.front().score : 0;
}

Json illustrate(const Settings& scenario) {
  return {{"search_sensor", search::describe_sensor(search_scenario(scenario, 1), "search_sensor",
                                                    scenario.number("world.cell_size"))}};
}

}  // namespace
}  // namespace guided

const MissionKind& guided_kind() {
  static const MissionKind kind{
      .name = "guided-search",
      .help =
          "A vehicle surveys a window of a minefield, fits its pattern, and lets the map steer its "
          "search of the rest. "
          "Metrics count from the end of the survey, and over the ground outside its window.",
      .model_version = guided::kModelVersion,
      .keys = guided::keys(),
      .metrics = guided::metrics(),
      .curves = {MetricInfo(
                     guided::Curve::kFoundByDistance, "found_by_distance", Scale::kFraction, "",
                     "The share of the mines that are believed present, in missions that have any")
                     .along("distance (m)")
                     .given("objects")},
      .headline = {{"distance_to_95"}, {"distance_to_50"}, {"misses"}, {"false_alarms"}},
      .narrow_ranges = guided::narrow_ranges,
      .curve_axes = guided::curve_axes,
      .unseen_effort = guided::unseen_effort,
      .prepare = guided::prepare,
      .trace = guided::trace,
      .tracks = guided::tracks,
      .illustrate = guided::illustrate,
      .shows_last_variant = true,
      .phrases = {{"distance_to_50", "distance to find half of the mines"},
                  {"distance_to_90", "distance to find 90% of the mines"},
                  {"distance_to_95", "distance to find 95% of the mines"},
                  {"misses", "number of mines missed"},
                  {"any_missed", "chance of missing a mine"},
                  {"distance", "distance flown"},
                  {"seconds", "time that the search takes"}},
      .leaves_out = {
          "A field is one block of rows with one pattern, and any mines that lie at random.",
          "Each look errs independently of the last, and the vehicle knows where it is.",
          "A find takes no time to confirm or clear."}};
  return kind;
}

}  // namespace sortie
