#include "host/missions/search/layout.hpp"

#include <utility>

#include "host/base/error.hpp"
#include "kernels/missions/search/mission.hpp"

namespace sortie::search {

Layout layout_for(const Params& params, Extent extent, BeliefUnits units) {
  const Box tiles = tiles_under(extent.box());
  Layout layout{.columns = tiles.width()};
  const auto take = [&](std::size_t bytes) {
    if (layout.bytes + bytes > UINT32_MAX - 16)
      throw InputError(
          "a mission would need over 4 GB; give fewer vehicles, or a shorter "
          "classify_sensor.range");
    return std::exchange(layout.bytes,
                         static_cast<std::uint32_t>((layout.bytes + bytes + 15) / 16 * 16));
  };
  const std::size_t vehicles = params.vehicle.count;
  const std::size_t blocks = blocks_under(extent.box()).area();
  const int gate_side = 2 * params.classify_sensor.gate.radius + 2;
  take(kWorldHeadBytes);
  take(tiles.area() * (units.is_coarse() ? sizeof(Tile<CoarseBelief>) : sizeof(Tile<LogOdds>)));
  if (params.policy.traits.is_steered) {
    layout.orders = take(vehicles * sizeof(Order));
  } else if (params.policy.traits.chooses_its_task) {
    layout.weights = take(sizeof(float) * 2 * kTileCells * tiles.area());
  }
  layout.blocks = take(blocks * sizeof(std::int32_t));
  layout.queue_length =
      params.decision.classifies ? extent.clip({.right = gate_side, .top = gate_side}).area() : 0;
  layout.queues = take(vehicles * layout.queue_length * sizeof(QueuedCell));
  if (vehicles > 1) layout.vehicle_states = take(vehicles * sizeof(VehicleState));
  if (params.policy.traits.notices_looks)
    layout.block_scores = take((vehicles * blocks + kMostLanes) * sizeof(std::int32_t));
  return layout;
}

}  // namespace sortie::search
