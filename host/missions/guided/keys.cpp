#include "host/missions/guided/keys.hpp"

#include <algorithm>

#include "host/missions/minefield/keys.hpp"
#include "host/missions/search/keys.hpp"

namespace sortie::guided {
namespace {

void borrow(const std::vector<Key>& from, const std::vector<std::string_view>& prefixes,
            std::vector<Key>& to) {
  for (const std::string_view prefix : prefixes)
    std::ranges::copy_if(from, std::back_inserter(to),
                         [&](const Key& key) { return key.name.starts_with(prefix); });
}

}  // namespace

std::vector<Key> keys() {
  std::vector<Key> all;
  borrow(minefield::keys(), {"pattern."}, all);
  all.push_back({"pattern.scattered_fraction", 0, number_from(0, 1), "",
                 "The share of the mines that lie anywhere in the area, off the pattern"});
  borrow(minefield::keys(),
         {"noise.", "survey.window", "survey.columns", "survey.centre_column", "survey.side"}, all);
  all.push_back({"world.cell_size", 0.5, number_from(0.01, 100), "m", "The side of a cell"});
  all.push_back({"world.prior", 0.005, number_above(0, 0.49), "",
                 "The first belief in a mine, in every cell"});
  borrow(search::keys(),
         {"world.undetectable_fraction", "search_sensor.", "decision.rule", "decision.gamma",
          "decision.miss_", "decision.false_alarm_", "decision.lookahead", "vehicle.step_seconds"},
         all);
  all.push_back(
      {"vehicle.max_speed", 0.5, number_above(0, 1e9), "m/s", "The fastest that a vehicle moves"});
  all.push_back({"vehicle.max_distance", nullptr,
                 or_null(number_above(0, 1e15), "one sweep of the whole area"), "m",
                 "The budget after the survey. Sweeps repeat until it is spent"});
  all.push_back({"policy.name", "guided", one_of({"guided", "lawnmower"}), "",
                 "Whether the pattern steers the search after the survey"});
  borrow(search::keys(), {"policy.spacing"}, all);
  all.back().effect = {};

  // Equation (2) stands in for the detector's curve once its range and its accuracy are given.
  const auto named = [&](std::string_view name) -> Key& {
    return *std::ranges::find(all, name, &Key::name);
  };
  for (const char* name : {"search_sensor.range", "search_sensor.peak_accuracy"}) {
    named(name).fallback = nullptr;
    named(name).domain = or_null(named(name).domain, "the curve");
    named(name).effect = {};
    named(name).is_extra = true;
  }
  Key& curve = named("search_sensor.curve");
  curve.fallback = Json::parse("[[0, 0.95, 0.002], [0.5, 0.9, 0.002], [0.6, 0.5, 0.002]]");
  curve.help = "The detector's pd and pfa by range, unless both of those keys are given";
  curve.effect = without({"search_sensor.range"});
  curve.is_extra = false;
  return all;
}

}  // namespace sortie::guided
