#include "host/mission/kind.hpp"

#include "host/risk/fixed_plans.hpp"
#include "host/search/illustrate.hpp"
#include "host/search/prepare.hpp"
#include "host/search/trace.hpp"

namespace sortie {
namespace search {
namespace {

constexpr double kVeryLarge = 1e9;
constexpr double kLeastEntropy = 1e-12;

std::vector<Key> keys() {
  const Domain side = whole_number(1, kLongestSide);
  const Domain probability = number_from(0, 1);
  const Domain distance = number_above(0, kVeryLarge);
  const Domain accuracy = number_above(0.5, 1);
  const Domain entropy = number_from(kLeastEntropy, kVeryLarge);
  return {
      {"world.width", 20, side, "cells",
       "Cells from west to east; their centres are at x = 0, 1, ..."},
      {"world.height", 20, side, "cells",
       "Cells from south to north; their centres are at y = 0, 1, ..."},
      {"world.prior", 0.2, probability, "",
       "The chance that a cell holds an object, and the first belief"},
      {"world.class_prior", 0.5, probability, "",
       "The chance that an object is F rather than G, and the first belief"},
      {"search_sensor.range", 8, distance, "cells",
       "r_s: the search sensor sees cells nearer than this"},
      {"search_sensor.peak_accuracy", 1, accuracy, "",
       "M_s + 0.5: the chance that a look straight down is right"},
      {"classify_sensor.range", 6, distance, "cells",
       "r_c: the classification sensor sees cells nearer than this"},
      {"classify_sensor.peak_accuracy", 1, accuracy, "",
       "M_c + 0.5: the chance that a look straight down is right"},
      {"decision.gamma", 0.05, number_from(0, kVeryLarge), "errors", "γ: a look costs γ·J"},
      {"decision.gate", 0.95, probability, "",
       "Decisions are made only where β is at least this share of the sensor's peak"},
      {"decision.lookahead", 32, whole_number(1, kLongestLookahead), "looks",
       "The most looks that the risk rule plans for"},
      {"decision.found_entropy", 0.3, entropy, "nats",
       "ε_s: a cell believed present is found at this entropy or less"},
      {"decision.classify_entropy", 0.01, entropy, "nats",
       "ε_c: classification aims at an entropy of ε_c·J"},
      {"decision.done_entropy", 1e-6, entropy, "nats",
       "ε: a cell is open while its entropy is above this; at most `found_entropy`"},
      {"vehicle.start", nullptr,
       or_null(pair_of(whole_number(0, kLongestSide - 1)), "a random cell"), "cells",
       "The cell where the vehicle starts"},
      {"vehicle.travel_gain", 0.2, number_above(0, 1), "",
       "k: the share of the way to a target out of sight that one move covers"},
      {"vehicle.max_speed", nullptr, or_null(distance, "no limit"), "cells per step",
       "The longest move"},
      {"vehicle.max_steps", nullptr, or_null(whole_number(1, kMostSteps), "100 per cell"), "steps",
       "The cap on search and classification steps together"},
  };
}

std::vector<MetricInfo> metrics() {
  using enum Metric;
  using enum Scale;
  using enum Censoring;
  return {
      {kObjects, "objects", kAmount, "objects", "True objects", kNone, Worse::kNeither},
      {kSteps, "steps", kAmount, "steps", "Steps of both kinds", kCapped},
      {kSearchSteps, "search_steps", kAmount, "steps", "Search steps", kCutShort},
      {kClassifySteps, "classify_steps", kAmount, "steps", "Classification steps", kCutShort},
      {kDistance, "distance", kAmount, "cells", "The length of the vehicle's path", kCutShort},
      {kObservations, "observations", kAmount, "looks",
       "Search looks, one for each cell of each footprint", kCutShort},
      {kCompleted, "completed", kYesNo, "", "1 unless `max_steps` cut the mission short", kNone,
       Worse::kLower},
      {kMisses, "misses", kAmount, "objects", "Objects finally declared absent"},
      {kFalseAlarms, "false_alarms", kAmount, "cells", "Empty cells finally declared present"},
      {kMisclassified, "misclassified", kAmount, "objects",
       "Objects finally declared present, with the wrong class"},
      {kPeakMisses, "peak_misses", kAmount, "objects", "The most standing misses at any step"},
      {kPeakFalseAlarms, "peak_false_alarms", kAmount, "cells",
       "The most standing false alarms at any step"},
      {kAnyMissed, "any_missed", kYesNo, "", "1 where `misses` is above 0"},
      {kUnsearchedFraction, "unsearched_fraction", kFraction, "",
       "The share of cells never looked at"},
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
  return {
      {kUncertainty, "uncertainty", kFraction, "",
       "J: the mean search entropy, as a share of its most"},
      {kStandingMisses, "standing_misses", kAmount, "objects",
       "Objects whose standing decision is absent"},
      {kStandingFalseAlarms, "standing_false_alarms", kAmount, "cells",
       "Empty cells whose standing decision is present"},
      {kFGivenG, "f_given_g", kAmount, "objects", "G objects whose standing class is F"},
      {kGGivenF, "g_given_f", kAmount, "objects", "F objects whose standing class is G"},
  };
}

}  // namespace
}  // namespace search

template <>
const MissionKind& kind_of<search::Kernel>() {
  static const MissionKind kind{
      .name = "search",
      .help =
          "A vehicle searches a grid for objects and classifies them "
          "(Wang et al.). The defaults are the paper's.",
      .keys = search::keys(),
      .metrics = search::metrics(),
      .curves = search::curves(),
      .curve_axis = "time (steps)",
      .headline = {"steps", "misses", "false_alarms", "misclassified", "peak_misses"},
      .prepare = search::prepare,
      .trace = search::trace,
      .illustrate = search::illustrate};
  return kind;
}

}  // namespace sortie
