#include "host/missions/search/sensors.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <ranges>
#include <vector>

#include "host/base/cache.hpp"
#include "kernels/core/tile_draws.hpp"

namespace sortie::search {
namespace {

Disc disc_within(double distance_squared) {
  const float most = rounded_down(distance_squared);
  return {.most_squared = most,
          .radius = static_cast<int>(std::min<double>(std::sqrt(double{most}), kLongestSide))};
}

/// The farthest distance at which β, which for a curve is the mean of pd and 1 - pfa, passes the
/// gate.
double gate_distance(const SensorModel& model, double gate) {
  if (!model.is_measured()) {
    const double share =
        std::max(gate * model.peak_accuracy - 0.5, 0.0) / (model.peak_accuracy - 0.5);
    return model.range * std::sqrt(1 - std::sqrt(share));
  }
  const auto accuracy = [](const auto& row) {
    return (row.second.detection + row.second.rejection) / 2;
  };
  const double least = gate * accuracy(*std::ranges::max_element(model.curve, {}, accuracy));
  const auto last = std::ranges::find_if(model.curve | std::views::reverse,
                                         [&](const auto& row) { return accuracy(row) >= least; });
  if (last == model.curve.rbegin()) return last->first;
  const auto next = std::prev(last);
  return std::lerp(last->first, next->first,
                   (accuracy(*last) - least) / (accuracy(*last) - accuracy(*next)));
}

/// The last bins reach past the range, but only cells within it are looked at.
double distance_at(DistanceBins bins, int bin, const SensorModel& assumed) {
  return std::min(std::sqrt(double{bins.squared_at(bin)}), assumed.range);
}

std::vector<SensorTable::Look> looks_of(const SensorPair& pair, DistanceBins bins,
                                        BeliefUnits units) {
  const auto in_units = [&](double nats) {
    return units.nearest(
        std::min(static_cast<LogOdds>(std::lround(nats * kUnitsPerNat)), kSaturation));
  };
  std::vector<SensorTable::Look> looks(bins.count);
  for (int bin = 0; bin < bins.count; ++bin) {
    const double distance = distance_at(bins, bin, pair.assumed);
    const Rates truth = pair.truth.at(distance);
    const Rates assumed = pair.assumed.at(distance);
    looks[bin] = {
        .error_below = {threshold_for(truth.false_alarm), threshold_for(truth.miss)},
        .evidence = {in_units(assumed.evidence_of_no()), in_units(assumed.evidence_of_yes())}};
  }
  return looks;
}

std::string fingerprint_of(const SensorModel& model) {
  std::string text = fmt::format("{} {}", model.range, model.peak_accuracy);
  for (const auto& [distance, rates] : model.curve)
    text += fmt::format(" {} {} {}", distance, rates.detection, rates.false_alarm);
  return text;
}

}  // namespace

float rounded_down(double value) {
  const auto nearest = static_cast<float>(value);
  return nearest > value ? std::nextafter(nearest, 0.0F) : nearest;
}

Disc narrowed(Disc disc, double distance) {
  constexpr double kRounding = 1 + 1e-12;  // A cell that is on the edge but for rounding is inside.
  return disc_within(std::min<double>(disc.most_squared, distance * distance * kRounding));
}

double farthest_look(double range, Extent world) {
  return std::clamp(range, 1e-9, std::hypot(world.width, world.height));
}

Disc footprint_of(const SensorModel& assumed) {
  // A curve holds at its last range, and equation (2) only short of its own.
  return assumed.is_measured()
             ? narrowed(disc_within(1e30), assumed.range)
             : disc_within(std::nextafter(assumed.range * assumed.range * (1 - 1e-14), 0.0));
}

SensorParams outline_sensor(const SensorModel& assumed, double gate) {
  SensorParams sensor;
  sensor.footprint = footprint_of(assumed);
  sensor.gate = narrowed(sensor.footprint, gate_distance(assumed, gate));
  return sensor;
}

void tabulate_looks(const SensorPair& pair, Extent world, BeliefUnits units, SensorParams& sensor,
                    Tables& tables) {
  const double farthest = farthest_look(pair.assumed.range, world) + 2;
  const auto most_squared =
      static_cast<float>(std::min<double>(sensor.footprint.most_squared, farthest * farthest));
  DistanceBins bins{
      .offset = std::ldexp(1.0F, std::ilogb(std::clamp(most_squared, 1e-20F, 1.0F)) - 6),
      .count = INT32_MAX};
  bins.count = bins.of(most_squared) + 1;

  // A study's cases mostly share their sensors.
  static Cache<std::string, std::vector<SensorTable::Look>> known(8);
  const auto looks = known.get(
      fmt::format("{} {} {} {} {}", fingerprint_of(pair.truth), fingerprint_of(pair.assumed),
                  bins.offset, bins.count, units.is_coarse()),
      [&] { return looks_of(pair, bins, units); });
  sensor.table = {.bins = bins,
                  .looks = tables.add(*looks),
                  .informs = {},
                  .is_symmetric = std::ranges::all_of(*looks, [](const SensorTable::Look& look) {
                    return look.error_below[0] == look.error_below[1] &&
                           look.evidence[0] == look.evidence[1];
                  })};
  if (sensor.follows_the_paper) return;
  const double least_contrast =
      pair.assumed.peak_contrast(farthest_look(pair.assumed.range, world)) / kBlindDivisor;
  std::vector<std::uint8_t> informs(bins.count);
  for (int bin = 0; bin < bins.count; ++bin)
    informs[bin] = static_cast<std::uint8_t>(
        pair.assumed.contrast_at(distance_at(bins, bin, pair.assumed)) > least_contrast);
  sensor.table.informs = tables.add(informs);
}

}  // namespace sortie::search
