#include "host/missions/search/checks.hpp"

#include <fmt/ranges.h>

#include <cmath>

#include "host/base/error.hpp"

namespace sortie::search {
namespace {

/// People state a grid's nominal size, which its projection's scale may change by this share.
constexpr double kStatedCellWithin = 0.005;

/// The keys that a sensor still needs, if it is not to be the paper's.
std::vector<std::string> unstated_keys(const Settings& scenario, const std::string& sensor) {
  std::vector<std::string> missing;
  for (const std::string& key : {sensor + ".range", sensor + ".peak_accuracy"}) {
    if (!scenario.is_stated(key) && !scenario.has(sensor + ".curve")) missing.push_back(key);
  }
  return missing;
}

/// The paper's defaults are in cells, and would make a real search look perfect.
void check_real_units(const Settings& scenario, double cell_size) {
  std::vector<std::string> missing = unstated_keys(scenario, "search_sensor");
  const bool lacks_a_sensor = !missing.empty();
  if (!scenario.has("vehicle.max_speed")) missing.emplace_back("vehicle.max_speed");
  if (!missing.empty()) {
    throw InputError(
        "world.cell_size is {}, so the paper's perfect sensor and unlimited speed do not apply; "
        "state {}{}",
        cell_size, fmt::join(missing, " and "),
        lacks_a_sensor ? " (search_sensor.curve may stand for the sensor)" : "");
  }
  missing = unstated_keys(scenario, "classify_sensor");
  if (scenario["decision.classify"] == true && !missing.empty()) {
    throw InputError(
        "world.cell_size is {}, so the paper's perfect 6 m classifier does not apply; state {}, or "
        "classify_sensor.curve, or set decision.classify to false",
        cell_size, fmt::join(missing, " and "));
  }
}

}  // namespace

void check_units(const Settings& scenario, const Terrain& terrain) {
  for (const auto& [key, chances] :
       {std::pair{"world.prior.file", &terrain.prior}, {"world.truth.file", &terrain.truth}}) {
    if (scenario.has(key) && !chances->raster()->doubt.empty())
      throw InputError("{}: {}: {}", key, scenario.word(key), chances->raster()->doubt);
  }
  for (const auto& [key, tolerance] : {std::pair{"world.width", 0.0},
                                       {"world.height", 0.0},
                                       {"world.cell_size", kStatedCellWithin}}) {
    const std::optional<double> own = size_from_rasters(scenario, key);
    if (own && std::abs(scenario.number(key) - *own) > tolerance * *own)
      throw InputError("{} is {}, but the raster's is {}; leave it out", key, scenario.number(key),
                       *own);
  }
  if (terrain.cell_size != 1) check_real_units(scenario, terrain.cell_size);
}

void check_cell_size(const SensorModel& sensor, double cell_size) {
  constexpr double kTolerance = 1e-3;  // Of the integral, and of the four digits in the message.
  const double width = sensor.sweep_width();
  if (width >= 1 - kTolerance) return;
  throw InputError(
      "world.cell_size is {0}, and the search sensor's sweep width is only {1:.4g} m, so one pass "
      "would clear ground that it never saw; use cells of at most {1:.4g} m",
      cell_size, width * cell_size);
}

void check_spacing(const Settings& scenario, double cell_size) {
  if (scenario.number_or("policy.spacing", cell_size) >= cell_size * (1 - 1e-9)) return;
  throw InputError(
      "policy.spacing is {}, but lanes cannot be closer than a cell; give at least {}, or use "
      "smaller cells",
      scenario.number("policy.spacing"), cell_size);
}

}  // namespace sortie::search
