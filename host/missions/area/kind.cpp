#include "host/missions/area/kind.hpp"

#include "host/missions/area/prepare.hpp"
#include "host/missions/area/setting/keys.hpp"
#include "host/missions/area/trace.hpp"
#include "host/missions/area/unfound.hpp"
#include "kernels/missions/area/kernel.hpp"

namespace sortie {

namespace area {
namespace {

std::vector<MetricInfo> metrics() {
  using enum Metric;
  using enum Scale;
  using enum Censoring;
  using enum Worse;
  return {
      {kSuccess, "success", kFraction, "",
       "The probability of success: the mean over its objects of the chance of finding each", kNone,
       kLower},
      {kMissChance, "miss_chance", kFraction, "",
       "1 - `success`, worked out directly so that it keeps its digits when it is tiny"},
      {kSuccessBound, "success_bound", kFraction, "",
       "With `optimized` or a planner of your own: the most `success` that any route could have "
       "within the budget",
       kNone, kNeither},
      {kObjects, "objects", kAmount, "objects", "How many there are to find", kNone, kNeither},
      {kFound, "found", kAmount, "objects", "Those that a pass detected", kNone, kNeither},
      {kMissed, "missed", kAmount, "objects", "Those that none did"},
      {kAnyMissed, "any_missed", kYesNo, "", "1 where any object was missed"},
      {kAllFound, "all_found", kYesNo, "", "1 where none was", kNone, kNeither},
      {kFirstFound, "first_found", kYesNo, "", "1 where the first object was found", kNone,
       kNeither},
      {kFoundShare, "found_share", kFraction, "", "The share of its objects that were found", kNone,
       kLower},
      MetricInfo(kSecondsToFind, "seconds_to_find", kAmount, "s",
                 "Until its first object is found. The 95th percentile is the time to 95% "
                 "clearance. Censored at the routes' end",
                 kCutShort)
          .given("first_found"),
      MetricInfo(kSecondsToAll, "seconds_to_all", kAmount, "s",
                 "Until all its objects are found. Censored at the routes' end", kCutShort)
          .given("all_found"),
      {kFalseContacts, "false_contacts", kAmount, "contacts", "Contacts that were no object"},
      {kSeconds, "seconds", kAmount, "s",
       "The longest route's time, and then the inspection of all contacts by all vehicles"},
      {kDistance, "distance", kAmount, "m", "The length of all routes", kNone, kNeither},
  };
}

bool has_open_end(const Settings& scenario) {
  return !scenario.has("vehicle.max_seconds") || scenario.number("sensor.inspection_seconds") > 0;
}

MetricInfo share_found(Curve curve, const std::string& name, const std::string& axis) {
  return MetricInfo(curve, name, Scale::kFraction, "",
                    "The share of the objects found so far, in missions that have any")
      .along(axis)
      .given("objects");
}

}  // namespace
}  // namespace area

const MissionKind& area_kind() {
  static const MissionKind kind{
      .name = "area-search",
      .help =
          "Vehicles fly routes over objects that lie anywhere and may drift. Each pass detects by "
          "a lateral range curve. "
          "A mission with no objects has no value for the metrics that need one.",
      .keys = area::keys(),
      .metrics = area::metrics(),
      .curves = {area::share_found(area::Curve::kFoundByTime, "found_by_time", "time (s)"),
                 area::share_found(area::Curve::kFoundByDistance, "found_by_distance",
                                   "distance (m)")},
      .headline = {{"success"}, {"seconds_to_find"}, {"seconds", area::has_open_end}},
      .narrow_ranges = area::narrow_ranges,
      .curve_axes = area::curve_axes,
      .prepare = area::prepare,
      .trace = area::trace,
      .tracks = area::tracks,
      .unfound_map = area::unfound_map,
      .illustrate = area::illustrate,
      .shows_last_variant = true,
      .phrases = {{"success", "chance of finding an object"},
                  {"miss_chance", "chance of missing an object"},
                  {"missed", "number of objects missed"},
                  {"found", "number of objects found"},
                  {"found_share", "share of the objects found"},
                  {"any_missed", "chance of missing something"},
                  {"all_found", "chance of finding everything"},
                  {"seconds_to_find", "time to find an object"},
                  {"seconds_to_all", "time to find everything"},
                  {"seconds", "time that the search takes"},
                  {"distance", "distance flown"},
                  {"policy.name", "route"},
                  {"policy.spacing", "track spacing"},
                  {"sensor.sweep_width", "sweep width"},
                  {"vehicle.max_seconds", "search time"},
                  {"vehicle.max_distance", "search distance"},
                  {"vehicle.navigation_error", "navigation error"},
                  {"vehicle.delay", "delay before the search"},
                  {"objects.prior.sigma", "error of the last known position"},
                  {"objects.undetectable_fraction", "share of undetectable objects"}},
      .leaves_out =
          {"Routes are fixed beforehand: no vehicle reacts to a find, or to another vehicle.",
           "The sensor is the same throughout, but for the terrain's factor. Light, weather and "
           "fatigue do not change it.",
           "Objects drift or stay still. They do not walk, hide or signal.",
           "There is no endurance, refuelling or breakdown, and currents do not push the "
           "vehicles."},
      .planning = MissionKind::Planning::kBeforeFlight};
  return kind;
}

}  // namespace sortie
