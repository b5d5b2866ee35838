#include "host/missions/search/sensors.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>
#include <vector>

namespace sortie::search {
namespace {

constexpr int kLargestStencil = 1 << 17;  // Cells: 1 MB of tables.

Disc disc_within(double distance_squared) {
  auto most = static_cast<float>(distance_squared);
  if (most > distance_squared) most = std::nextafter(most, 0.0F);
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

/// A draw is below it with this chance.
std::int32_t draw_below(double chance) {
  return static_cast<std::int32_t>(std::min(std::llround(chance * 0x1p32), 0xFFFFFFFFLL) +
                                   kLowestDraw);
}

LogOdds in_units(double nats) {
  return std::min(static_cast<LogOdds>(std::lround(nats * kUnitsPerNat)), kSaturation);
}

}  // namespace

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

void add_stencil(SensorParams& sensor, const SensorModel& model, Extent world, Tables& tables) {
  sensor.model = {
      .inverse_range_squared = static_cast<float>(1 / std::max(model.range * model.range, 1e-30)),
      .gain = static_cast<float>(model.peak_accuracy - 0.5),
      .peak_error = static_cast<float>(1 - model.peak_accuracy)};
  const auto side = [&](int cells) { return 2 * std::min(sensor.footprint.radius, cells - 1) + 1; };
  if (side(world.width) * side(world.height) > kLargestStencil) return;
  Stencil& stencil = sensor.stencil;
  stencil.tabulated = true;
  stencil.evidence = tables.add(by_offset(stencil, sensor.footprint, world, [&](float squared) {
    return sensor.model.look_at(squared).evidence;
  }));
  stencil.error_below = tables.add(by_offset(stencil, sensor.footprint, world, [&](float squared) {
    return sensor.model.look_at(squared).error_below;
  }));
}

SensorTable tabulate_looks(const SensorPair& pair, Extent world, Tables& tables) {
  constexpr int kBins = SensorTable::kBins;
  const double bin_width = farthest_look(pair.assumed.range, world) / (kBins - 1);
  std::vector<std::int32_t> error_below(2 * kBins);
  std::vector<LogOdds> ratios(2 * kBins);
  const double least_contrast = pair.assumed.peak_contrast(bin_width * (kBins - 1)) / kBlindDivisor;
  std::vector<std::int32_t> informs(kBins);
  for (int bin = 0; bin < kBins; ++bin) {
    const Rates truth = pair.truth.at(bin * bin_width);
    const Rates assumed = pair.assumed.at(bin * bin_width);
    error_below[bin] = draw_below(truth.false_alarm);
    error_below[kBins + bin] = draw_below(truth.miss);
    ratios[bin] = -in_units(assumed.evidence_of_no());
    ratios[kBins + bin] = in_units(assumed.evidence_of_yes());
    informs[bin] = static_cast<int>(assumed.detection - assumed.false_alarm > least_contrast);
  }
  return {.bins_per_cell = static_cast<float>(1 / bin_width),
          .error_below = tables.add(error_below),
          .ratios = tables.add(ratios),
          .informs = tables.add(informs)};
}

}  // namespace sortie::search
