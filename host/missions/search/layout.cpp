#include "host/missions/search/layout.hpp"

#include <limits>

#include "host/base/error.hpp"

namespace sortie::search {
namespace {

int round_up(int value, int multiple) { return (value + multiple - 1) / multiple * multiple; }

/// A pitch of 2 modulo 4 puts a warp's two strips on different banks of shared memory. In a wide
/// world, 18 modulo 32 also spreads a footprint's rows over the sets of a CPU's cache.
int pitch_for(int width) {
  return width <= 64 ? round_up(width - 2, 4) + 2 : round_up(width - 18, 32) + 18;
}

}  // namespace

Extent tiles_of(Extent extent) {
  return {.width = round_up(extent.width, kTileSide) / kTileSide,
          .height = round_up(extent.height, kTileSide) / kTileSide};
}

Layout layout_for(Extent extent, const Contents& contents) {
  Layout layout{.pitch = pitch_for(extent.width)};
  const auto take = [&](std::int64_t words) {
    if (layout.words + words > std::numeric_limits<int>::max() / 2)
      throw InputError(
          "a mission would need over 4 GB; give fewer vehicles, or a shorter "
          "classify_sensor.range");
    return std::exchange(layout.words, round_up(layout.words + static_cast<int>(words), 4));
  };
  constexpr std::int64_t kWord = sizeof(std::int32_t);
  const int plane = round_up(layout.pitch * extent.height + kMostLanes, 4);
  const int tiles = tiles_of(extent).cells();
  const int gate_side = 2 * contents.classify_gate.radius + 2;
  take(plane);
  layout.flags = take(plane);
  layout.classes = take(plane);
  if (contents.fine_entropy) layout.fine_entropy = take(plane);
  layout.tiles = take(tiles);
  layout.queue_size = take(1);
  layout.counters = take(sizeof(Counters) / kWord);
  layout.queue_words =
      kClassDrawsAtOnce + 2 * extent.clip({.right = gate_side, .top = gate_side}).area();
  layout.queues = take(std::int64_t{contents.vehicles} * layout.queue_words);
  if (!contents.is_real) return layout;
  layout.sites = take(plane);
  layout.vehicle_states = take(contents.vehicles * (sizeof(VehicleState) / kWord));
  if (contents.policy.notices_looks)
    layout.tile_scores = take(contents.vehicles * tiles + kMostLanes);
  if (contents.policy.chooses_its_task) layout.weights = take(2 * plane);
  return layout;
}

}  // namespace sortie::search
