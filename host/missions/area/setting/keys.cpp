#include "host/missions/area/setting/keys.hpp"

#include <fmt/format.h>

#include <ranges>

#include "host/config/settings.hpp"
#include "host/missions/area/setting/drift.hpp"
#include "host/missions/search/keys.hpp"

namespace sortie::area {
namespace {

using Keys = std::vector<Key>;
using search::optional;
using search::place;

constexpr double kMostObjects = 100'000;
constexpr double kLongest = 1e8;  // Of a length in metres, and of a time in seconds.

Domain length() { return number_from(1e-3, kLongest); }
Domain from_zero() { return number_from(0, kLongest); }

/// For a value whose insides are checked once the scenario's coordinates and units are known.
Domain list_or(const Domain& other, const std::string& description) {
  Domain domain = other;
  domain.description = description;
  domain.admit = [=](const Json& value) {
    return value.is_array() ? std::optional(value) : other.admit(value);
  };
  domain.schema = {{"anyOf", Json::array({other.schema, {{"type", "array"}}})}};
  return domain;
}

Condition flying(const std::vector<Json>& policies) { return with_value("policy.name", policies); }

void add_raster(Keys& keys, const std::string& section, const std::string& help) {
  const Condition is_given = with_any_of({section + ".file"});
  keys.append_range(Keys{
      optional(section + ".file", file_name(), "none", "", help),
      optional(section + ".row0", one_of({"north", "south"}), "a raster that says", "",
               "Where the first row of a bare array lies", is_given),
      optional(section + ".cell_size", length(), "a raster that says", "m",
               "The side of a bare array's cells. Its south-west corner is (0, 0)", is_given)});
}

Keys ground_keys() {
  Keys keys{
      optional("area.width", length(), "the prior's box", "m",
               "From west to east, of a rectangle from (0, 0). On Earth, it is centred on the "
               "prior's mean at arrival"),
      optional("area.height", length(), "the prior's box", "m",
               "The size of a rectangular area, from south to north"),
      optional("area.file", file_name(), "none", "", "The area as polygons, which may have holes"),
      optional("area.keep_out", file_or_rows("polygons, each a list of [east, north]"), "none", "",
               "Polygons that no route enters. Objects may lie in them"),
      optional("area.crs", text(), "that of the first input with a place on Earth", "",
               "The coordinate system of plain points, and of files that name none, such as "
               "\"EPSG:32636\""),
      {"objects.count", 1, whole_number(0, kMostObjects), "objects",
       "The number of objects in each mission, placed independently",
       without({"objects.expected"})},
      optional("objects.expected", number_from(0, kMostObjects), "objects.count", "objects",
               "The mean of a Poisson number of objects"),
      optional("objects.prior.centre", place(), "none", "m",
               "The middle of a circular normal prior. With no prior given, objects are uniform in "
               "the area"),
      optional("objects.prior.sigma", from_zero(), "none", "m",
               "The standard deviation of a circular normal prior, on each axis")};
  add_raster(keys, "objects.prior", "A raster of weights. Objects are uniform inside a cell");
  keys.append_range(Keys{
      optional("objects.prior.particles", file_name(), "none", "",
               "Drift trajectories, as OpenDrift writes them in NetCDF. Each object follows one"),
      {"objects.undetectable_fraction", 0, number_from(0, 1), "",
       "Each object's chance that no pass can find it"}});
  return keys;
}

Keys drift_keys() {
  const Domain velocity =
      shaped("[east, north], or rows of [time, east, north]", Json::value_t::array);
  const Domain classes = one_of(leeway_classes());
  return {{"drift.current", Json::array({0, 0}), velocity, "",
           "The water's velocity, in m/s towards east and north. A row holds from its time, in "
           "seconds after the prior's, until the next",
           without({"objects.prior.particles"})},
          {"drift.wind", Json::array({0, 0}), velocity, "",
           "The wind at 10 m, in m/s towards east and north: the way that it blows, and not where "
           "it comes from. A row holds from its time until the next",
           with_any_of({"drift.leeway"})},
          optional("drift.leeway",
                   list_or(classes,
                           classes.description + "; or a, b and sd for downwind, right and left"),
                   "no leeway", "", "How the wind moves an object")};
}

Keys sensor_keys() {
  Keys keys{optional("sensor.curve", file_or_rows("[range, pd]"), "sensor.sweep_width", "m",
                     "The lateral range curve: the chance of detection in one pass. It is straight "
                     "between rows, level before the first, and zero past the last"),
            optional("sensor.curve_columns", pair_of(text()), "range and pd", "",
                     "The headings of the two columns of the curve's file",
                     with_any_of({"sensor.curve"})),
            optional("sensor.sweep_width", length(), "sensor.curve", "m",
                     "W: twice the area under the curve"),
            {"sensor.shape", "definite-range", one_of({"definite-range", "inverse-cube"}), "",
             "The curve for that W: pd is 1 out to W/2, or 1 - exp(-W²/4πx²) at range x",
             with_any_of({"sensor.sweep_width"})},
            optional("sensor.max_range", length(), "16 W, which loses 1% of W", "m",
                     "Where the inverse cube is cut to zero",
                     with_value("sensor.shape", {"inverse-cube"})),
            {"sensor.sideways", false, yes_or_no(), "",
             "True for side-scan, which sees only what comes abeam on a leg, and nothing in turns "
             "or transits"},
            {"sensor.correlation", 0, number_from(0, 1), "",
             "ρ between the passes over one object. At 0 they are independent, and at 1 only the "
             "best counts"}};
  add_raster(keys, "sensor.terrain",
             "A raster of factors on pd, read where the object lies. Off the raster, and on "
             "NODATA, the factor is 1");
  keys.append_range(Keys{{"sensor.false_contacts", 0, number_from(0, 1e6), "per km²",
                          "False contacts on the ground that is swept"},
                         {"sensor.inspection_seconds", 0, from_zero(), "s",
                          "The time that each contact, true or false, costs afterwards"}});
  return keys;
}

Keys vehicle_keys() {
  return {
      {"vehicle.count", 1, whole_number(1, kMostVehicles), "vehicles",
       "The number of vehicles. With `waypoints`, it is the number of lines"},
      {"vehicle.speed", 1, number_from(1e-3, 1e4), "m/s", "Each vehicle's speed over the ground"},
      optional(
          "vehicle.start",
          list_or(
              text(),
              R"([east, north] or a text such as "49.2 N, 36.9 E"; or a list with one for each vehicle)"),
          "the pattern's first point", "",
          "Where the vehicles start. The transit from there counts against the budget"),
      {"vehicle.delay", 0, from_zero(), "s",
       "From the prior's time until the vehicles set out. Budgets and metrics count from then"},
      {"vehicle.turn_radius", 0, from_zero(), "m",
       "For the lawnmower's U-turns, and for all of an optimized route",
       flying({"lawnmower", "optimized"})},
      {"vehicle.navigation_error", 0, from_zero(), "m",
       "The standard deviation by which each leg is off to one side"},
      optional("vehicle.max_seconds", number_above(0, kLongest), "no limit", "s",
               "A budget of time"),
      optional("vehicle.max_distance", number_above(0, 1e10), "no limit", "m",
               "A budget for all vehicles together, shared equally")};
}

Keys policy_keys() {
  const Condition is_centred = flying({"expanding-square", "sector", "spiral"});
  Domain waypoints = file_or_rows("[east, north]; or a list of those, with one for each vehicle");
  waypoints.lists_files = true;
  return {{"policy.name", "lawnmower",
           one_of({"lawnmower", "expanding-square", "sector", "spiral", "waypoints", "optimized"}),
           "", "The route. `optimized` needs a budget"},
          optional("policy.spacing", length(), "W", "m", "S: between lanes or laps",
                   flying({"lawnmower", "expanding-square", "spiral"})),
          optional("policy.heading_deg", number_from(-360, 360), "the fewest lanes, or north",
                   "deg", "The heading of the first leg, clockwise from north",
                   flying({"lawnmower", "expanding-square", "sector", "spiral"})),
          optional("policy.centre", place(), "the prior's mean at arrival", "m",
                   "The datum of the pattern", is_centred),
          optional("policy.radius", length(), "enough for the budget or the area", "m",
                   "How far the pattern reaches from its datum", is_centred),
          {"policy.repeats", 1, whole_number(1, 1000), "runs",
           "Runs over the route. Each retraces the last backwards",
           flying({"lawnmower", "expanding-square", "sector", "spiral", "waypoints"})},
          optional("policy.waypoints", waypoints, "none", "",
                   "The line to fly. Its points may lie outside the area", flying({"waypoints"}))};
}

}  // namespace

const std::vector<Key>& keys() {
  static const auto all =
      std::vector{ground_keys(), drift_keys(), sensor_keys(), vehicle_keys(), policy_keys()} |
      std::views::join | std::ranges::to<Keys>();
  return all;
}

}  // namespace sortie::area
