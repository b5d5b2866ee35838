#include "host/missions/search/keys.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <iterator>

#include "host/missions/risk/stopping_rule.hpp"
#include "host/missions/risk/thresholds.hpp"
#include "host/missions/search/ground/terrain.hpp"
#include "host/missions/search/policies.hpp"
#include "kernels/missions/search/policies/all.hpp"

namespace sortie::search {
namespace {

using Keys = std::vector<Key>;

constexpr double kVeryLarge = 1e9;

Domain probability() { return number_from(0, 1); }
Domain positive() { return number_above(0, kVeryLarge); }
Domain accuracy() { return number_above(0.5, 1); }

/// A key whose default is the raster's own, where the scenario has one that says.
Key size_key(const std::string& name, double fallback, const Domain& domain, std::string unit,
             std::string help) {
  const auto value = [=](const Settings& scenario) {
    return Json(size_from_rasters(scenario, name).value_or(fallback));
  };
  return {.name = name,
          .fallback = domain.admit(fallback).value(),
          .domain = or_null(domain, "the default"),
          .unit = std::move(unit),
          .help = std::move(help),
          .derived = {.from = {"world.prior", "world.prior.file", "world.truth", "world.truth.file",
                               "world.crs"},
                      .value = value}};
}

Condition classifying() { return with_value("decision.classify", {true}); }

Keys world_keys() {
  const Domain side = whole_number(1, kLongestSide);
  const Domain row0 = one_of({"north", "south"});
  return {
      size_key("world.width", 20, side, "cells", "Cells from west to east. A raster gives its own"),
      size_key("world.height", 20, side, "cells",
               "Cells from south to north. A raster gives its own"),
      size_key(
          "world.cell_size", 1, number_from(1e-6, 1e6), "m",
          "The side of a cell; their centres are at 0, 1, ... times this. A placed raster gives "
          "its own. "
          "Unless it is 1, the sensors and `vehicle.max_speed` must be stated, and it may be "
          "at most the "
          "search sensor's sweep width"),
      {"world.prior", 0.2, probability(), "",
       "The chance that a cell holds an object, and the first belief. Or else, the next three keys",
       without({"world.prior.file", "world.prior.expected_objects"})},
      optional("world.prior.file", file_name(), "a uniform prior", "",
               "A raster of those chances: GeoTIFF, GeoPackage, an ESRI ASCII grid, .npy or CSV. "
               "NODATA and NaN are "
               "outside the domain"),
      optional("world.prior.expected_objects", number_from(0, kVeryLarge), "chances as they stand",
               "objects",
               "Takes the raster as weights, and scales them to this sum. With no raster, they are "
               "spread evenly"),
      optional("world.prior.row0", row0, "a placed raster", "",
               "Where the first row of a .npy or CSV raster lies",
               with_any_of({"world.prior.file"})),
      optional("world.truth", probability(), "`world.prior`", "",
               "The prior that the objects really follow. Or else, the next three keys",
               without({"world.truth.file", "world.truth.expected_objects"})),
      optional("world.truth.file", file_name(), "a uniform one", "", "As `world.prior.file`"),
      optional("world.truth.expected_objects", number_from(0, kVeryLarge), "chances as they stand",
               "objects", "As `world.prior.expected_objects`"),
      optional("world.truth.row0", row0, "a placed raster", "", "As `world.prior.row0`",
               with_any_of({"world.truth.file"})),
      optional("world.crs", text(), "the rasters' own", "",
               "The coordinate system of a placed raster that names none, such as \"EPSG:27700\"",
               with_any_of({"world.prior.file", "world.truth.file"})),
      {"world.class_prior", 0.5, probability(), "",
       "The chance that an object is F rather than G, and the first belief", classifying()},
      {"world.undetectable_fraction", 0, probability(), "",
       "The share of objects that the search sensor takes for empty ground on every look"},
  };
}

/// `used` says when the sensor is used at all.
Keys sensor_keys(const std::string& sensor, double range, const std::string& rates,
                 const Condition& used = {}) {
  const auto key = [&](const char* part) { return fmt::format("{}.{}", sensor, part); };
  const Domain curve = file_or_rows("rows [range, pd, pfa]");
  const Condition by_formula = used && without({key("curve")});
  const Condition assumed_by_formula = used && without({key("assumed.curve")});
  const Condition measured = used && with_any_of({key("curve"), key("assumed.curve")});
  const Condition from_a_file{
      "where a curve is a file",
      [own = key("curve"), assumed = key("assumed.curve")](const Settings& scenario) {
        return scenario[own].is_string() || scenario[assumed].is_string();
      }};
  const Condition assumed_measured{"where the vehicle believes in a curve",
                                   (with_any_of({key("assumed.curve")}) ||
                                    (with_any_of({key("curve")}) &&
                                     without({key("assumed.range"), key("assumed.peak_accuracy")})))
                                       .holds};
  return {
      {key("range"), range, positive(), "m", "r: it sees cells nearer than this", by_formula},
      {key("peak_accuracy"), 1, accuracy(), "",
       "M + 0.5: the chance that a look straight down is right", by_formula},
      optional(
          key("curve"), curve, "equation (2)", "",
          fmt::format("A measured sensor, in place of those two: the chances that it {}, by range",
                      rates),
          used),
      optional(key("curve_columns"), pair_of(text()), "`range` and `pd`", "",
               "The headings of the range and of pd in a curve's file", used && from_a_file),
      optional(key("pfa"), probability(), "the curve's own", "", "One pfa for the whole curve",
               measured),
      optional(key("assumed.range"), positive(), "the true one", "m",
               "The range that the vehicle believes it has", assumed_by_formula),
      optional(key("assumed.peak_accuracy"), accuracy(), "the true one", "",
               "The peak accuracy that the vehicle believes it has", assumed_by_formula),
      optional(key("assumed.curve"), curve, "the true one", "",
               "The curve that the vehicle believes it has", used),
      optional(key("assumed.pfa"), probability(), "the true one", "",
               "The chance of a false alarm that the vehicle believes it has",
               used && assumed_measured),
  };
}

Keys decision_keys() {
  constexpr double kLeastEntropy = 1e-12;
  const Domain entropy = number_from(kLeastEntropy, kVeryLarge);
  const Domain cost = number_from(1e-6, 1e6);
  const StoppingKeys stopping("decision.");
  return {
      stopping.rule,
      {"decision.gamma", 0.05, number_from(0, kVeryLarge), "errors", "γ: a look costs γ·J",
       with_value("decision.rule", {"risk", "optimal"})},
      {"decision.miss_cost", 1, cost, "errors", "The cost of a miss"},
      {"decision.false_alarm_cost", 1, cost, "errors",
       "The cost of a false alarm. A wrong class costs 1"},
      stopping.lookahead,
      stopping.miss_rate,
      stopping.false_alarm_rate,
      {"decision.gate", 0.95, probability(), "",
       "Decisions are made only where β is at least this share of the sensor's peak"},
      {"decision.classify", true, yes_or_no(), "", "False searches only, and classifies nothing"},
      {"decision.found_entropy", 0.3, entropy, "nats",
       "ε_s: a cell believed present is found at this entropy or less",
       classifying() || with_value("policy.name", {"most-likely"})},
      {"decision.classify_entropy", 0.01, entropy, "nats",
       "ε_c: classification aims at an entropy of ε_c·J", classifying()},
      {"decision.done_entropy", 1e-6, entropy, "nats",
       "ε: a cell is open while its entropy is above this; at most `found_entropy`"},
  };
}

/// `sign` is 1 for the cap on steps, and -1 for that on time.
Condition is_the_first_cap(const std::string& other, double sign) {
  return {fmt::format("where it comes no later than {}", other), [=](const Settings& scenario) {
            if (!scenario.has(other)) return true;
            const double steps = scenario.number_or("vehicle.max_seconds", HUGE_VAL) /
                                 scenario.number("vehicle.step_seconds");
            return sign * (scenario.number_or("vehicle.max_steps", HUGE_VAL) - steps) < 1;
          }};
}

Keys vehicle_keys() {
  constexpr double kFarthest = 1e15;
  const Condition on_waypoints = with_value("policy.name", {"waypoints"});
  return {
      {"vehicle.count", 1, whole_number(1, kMostVehicles), "vehicles",
       "The number of vehicles. They share one belief, and divide the ground"},
      {"vehicle.start", nullptr, or_null(place(), "a random cell, or the start of a route"), "m",
       "Vehicles start on the cell nearest to this. [x, y] is in the world's coordinates or, where "
       "that is off a world on Earth, a longitude and a latitude"},
      optional("vehicle.start_crs", text(), "that rule", "",
               "The coordinate system of `vehicle.start`",
               {"where vehicle.start is [x, y]",
                [](const Settings& scenario) { return scenario["vehicle.start"].is_array(); }}),
      {"vehicle.step_seconds", 1, number_from(1e-6, kVeryLarge), "s",
       "The length of a step, in which each vehicle looks once"},
      {"vehicle.max_speed", nullptr, or_null(positive(), "no limit"), "m/s",
       "The fastest that a vehicle moves"},
      {"vehicle.travel_gain", 0.2, number_above(0, 1), "",
       "k: the share of the way to a target out of sight that one move of the paper's law covers",
       with_value("policy.name", {"entropy"}) ||
           (classifying() && Condition{"not with waypoints", std::not_fn(on_waypoints.holds)})},
      {"vehicle.max_steps", nullptr,
       or_null(whole_number(1, kMostSteps),
               "`max_seconds`, or else 100 per cell, with more for moves of under a cell, "
               "`max_distance` and waypoints"),
       "steps", "The cap on search and classification steps together",
       is_the_first_cap("vehicle.max_seconds", 1)},
      optional("vehicle.max_seconds", number_above(0, kFarthest), "no limit", "s",
               "The cap on time", is_the_first_cap("vehicle.max_steps", -1)),
      optional("vehicle.max_distance", number_above(0, kFarthest), "no limit", "m",
               "The cap on the distance of all vehicles together"),
      {"policy.name", Policies::kNames[Policies::kPapers],
       one_of({Policies::kNames.begin(), Policies::kNames.end()}), "",
       "Where to go next; `entropy` is the paper's law"},
      {"policy.spacing", nullptr, or_null(positive(), "the sensor's sweep width"), "m",
       "The greatest distance between the lanes of a sweep", sweeps()},
      {"policy.heading_deg", nullptr,
       or_null(number_from(-360, 360), "the heading that suits the ground"), "degrees",
       "The heading of a sweep's lanes, counter-clockwise from east", sweeps()},
      optional("policy.waypoints", file_or_rows("points [x, y]"), "none", "m",
               "The path of `waypoints`: a table, or the lines or points of a GIS file",
               on_waypoints),
      optional("policy.waypoints_crs", text(), "the file's own, or as for `vehicle.start`", "",
               "The coordinate system of the waypoints", on_waypoints),
  };
}

}  // namespace

Domain place() {
  const Domain pair = pair_of(number_from(-kVeryLarge, kVeryLarge));
  return {pair.description + R"(; or a text such as "49.2 N, 36.9 E" or an MGRS reference)",
          [=](const Json& value) {
            return value.is_string() ? std::optional(value) : pair.admit(value);
          },
          {{"anyOf", Json::array({pair.schema, text().schema})}}};
}

Key optional(std::string name, const Domain& domain, const std::string& if_null, std::string unit,
             std::string help, Condition effect) {
  return {.name = std::move(name),
          .fallback = nullptr,
          .domain = or_null(domain, if_null),
          .unit = std::move(unit),
          .help = std::move(help),
          .effect = std::move(effect),
          .is_extra = true};
}

Condition sweeps() { return with_value("policy.name", {"lawnmower", "spiral"}); }

const std::vector<Key>& keys() {
  static const Keys all = [] {
    Keys joined;
    for (const Keys& part :
         {world_keys(),
          sensor_keys("search_sensor", 8, "reports an object (pd) and empty ground (pfa)"),
          sensor_keys("classify_sensor", 6, "says F of an F (pd) and of a G (pfa)", classifying()),
          decision_keys(), vehicle_keys(), parameter_keys<Policies>()})
      std::ranges::copy(part, std::back_inserter(joined));
    return joined;
  }();
  return all;
}

}  // namespace sortie::search
