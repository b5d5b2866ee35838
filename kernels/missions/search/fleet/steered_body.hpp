#pragma once

#include "kernels/missions/search/fleet/fleet.hpp"
#include "kernels/missions/search/fleet/steered.hpp"

namespace sortie::search {

/// One mission of a steered batch, with its rows of the arrays.
template <TileTeam Team, class Belief>
class SteeredMission {
 public:
  SORTIE_INLINE SteeredMission(const Team& team, const SteeredKernel<Belief>& kernel,
                               const WorkItem& item)
      : team_(team),
        kernel_(kernel),
        params_(kernel.search.params),
        arrays_(kernel.batch.arrays),
        row_(static_cast<std::int64_t>(item.first_mission)),
        item_(item),
        state_(arrays_.states[row_]) {
    item_.first_mission = arrays_.mission[row_];
    item_.workspace = arrays_.workspaces + row_ * kernel.batch.workspace_bytes;
    item_.stepwise = true;
  }

  /// False if the mission is done, and stays so.
  SORTIE_INLINE bool begin_launch() {
    const SteeredBatch& batch = kernel_.batch;
    if (!batch.begins && !arrays_.done[row_]) {
      take_orders();
      return true;
    }
    if (!batch.begins && batch.restart_stride == 0) return false;
    item_.first_mission =
        batch.begins ? batch.first_mission + row_ : item_.first_mission + batch.restart_stride;
    state_ = State();
    return true;
  }

  /// Flies one step, adds to `reward`, and returns whether the mission has ended.
  SORTIE_INLINE bool fly_step(float& reward) {
    const bool was_started = state_.started;
    const double worth_before = worth();
    const bool has_ended = kernel_.search.advance(team_, item_, state_);
    if (was_started) reward += static_cast<float>(worth() - worth_before);
    for (int index = 0; index < params_.vehicle.count; ++index) {
      const Vehicle vehicle = state_of(index).vehicle;
      const Extent extent = params_.world.extent;
      const bool searched = vehicle.classified == kNoCell;
      if (searched || !was_started)
        show(arrays_.belief, &Tile<Belief>::belief,
             was_started ? extent.around(vehicle.place, params_.search_sensor.footprint.radius)
                         : extent.box());
      if (params_.policy.traits.chooses_its_task && (!searched || !was_started))
        show(arrays_.class_belief, &Tile<Belief>::class_belief,
             was_started ? extent.around(Place::on(vehicle.classified), 0) : extent.box());
    }
    return has_ended;
  }

  /// Once the search is done, the paper's law classifies what is left. A learner is not asked for a
  /// step that the budget would refuse.
  [[nodiscard]] SORTIE_INLINE bool waits_for_orders() const {
    if (state_.uncertainty.done() && !params_.policy.traits.flies_to_its_end) return false;
    if (kernel_.batch.restart_stride > 0 && state_.clock.steps == params_.vehicle.max_steps)
      return false;
    for (int index = 0; index < params_.vehicle.count; ++index) {
      if (state_of(index).queue.is_empty()) return true;
    }
    return false;
  }

  SORTIE_INLINE void end_slice(bool has_ended, float reward) const {
    const bool waits = !has_ended && waits_for_orders();
    team_.for_each_index(params_.vehicle.count, [&](int index) SORTIE_LAMBDA {
      const std::int64_t place = row_ * params_.vehicle.count + index;
      const Point point = state_of(index).vehicle.position.point();
      arrays_.positions[2 * place] =
          kernel_.batch.first_centre.x + point.x * params_.world.cell_size;
      arrays_.positions[2 * place + 1] =
          kernel_.batch.first_centre.y + point.y * params_.world.cell_size;
      arrays_.busy[place] = !state_of(index).queue.is_empty();
    });
    team_.once([&]() SORTIE_LAMBDA {
      for (int metric = 0; has_ended && metric < static_cast<int>(Metric::kCount); ++metric) {
        const auto value = static_cast<float>(item_.metrics[metric]);
        if (value == value) reward += kernel_.batch.rewards.at_end[metric] * value;  // Not absent.
      }
      const bool completed = has_ended && item_.metrics[static_cast<int>(Metric::kCompleted)] == 1;
      arrays_.states[row_] = state_;
      arrays_.mission[row_] = static_cast<std::int64_t>(item_.first_mission);
      arrays_.step[row_] = state_.clock.steps;
      arrays_.time[row_] = static_cast<double>(state_.clock.steps) * params_.vehicle.step_seconds;
      arrays_.reward[row_] = reward;
      arrays_.done[row_] = has_ended;
      arrays_.completed[row_] = completed;
      arrays_.cut_short[row_] = has_ended && !completed;
      arrays_.waits[row_] = waits;
    });
  }

 private:
  [[nodiscard]] SORTIE_INLINE World<Belief> world() const {
    return {params_.world, item_.workspace};
  }
  [[nodiscard]] SORTIE_INLINE VehicleState state_of(int vehicle) const {
    if (params_.vehicle.count == 1) return state_;
    return world().template array<VehicleState>(params_.world.layout.vehicle_states)[vehicle];
  }

  /// A target outside the world stands for the nearest place inside it.
  SORTIE_INLINE void take_orders() const {
    team_.for_each_index(params_.vehicle.count, [&](int index) SORTIE_LAMBDA {
      const std::int64_t place = row_ * params_.vehicle.count + index;
      const auto in_cells = [&](int axis, double first, int cells) SORTIE_LAMBDA {
        const double metres =
            kernel_.batch.has_float_targets
                ? reinterpret_cast<const float*>(arrays_.targets)[2 * place + axis]
                : arrays_.targets[2 * place + axis];
        return clamped((metres - first) / params_.world.cell_size, cells - 1.0);
      };
      const Point first = kernel_.batch.first_centre;
      Order order{Place::at({in_cells(0, first.x, params_.world.extent.width),
                             in_cells(1, first.y, params_.world.extent.height)}),
                  arrays_.rest[place] ? Activity::kRest : Activity::kSearch};
      if (arrays_.classify[place] && !arrays_.rest[place] && params_.decision.classifies &&
          state_of(index).vehicle.place.distance_squared(order.target.x, order.target.y) <=
              params_.classify_sensor.footprint.most_squared)
        order = {order.target.centre(), Activity::kClassify};
      world().template array<Order>(params_.world.layout.orders)[index] = order;
    });
  }

  /// Rewards are its changes.
  [[nodiscard]] SORTIE_INLINE double worth() const {
    const Rewards& rewards = kernel_.batch.rewards;
    const auto [whole, fine] = state_.uncertainty.entropy;
    const double nats =
        (static_cast<double>(whole) + static_cast<double>(fine) / kFineUnits) / kEntropyUnitsPerNat;
    const double seconds = static_cast<double>(state_.clock.steps) * params_.vehicle.step_seconds;
    const double metres =
        static_cast<double>(state_.effort.distance) / kLengthUnits * params_.world.cell_size;
    return double{rewards.found} * state_.effort.found - rewards.information * nats +
           rewards.seconds * seconds + rewards.distance * metres;
  }

  /// Writes the beliefs of some cells into a map, as probabilities.
  SORTIE_INLINE void show(float* maps, std::array<Belief, kTileCells> Tile<Belief>::* beliefs,
                          Box cells) const {
    const int pitch = kernel_.batch.map_pitch;
    float* const map = maps + row_ * kernel_.batch.map_cells;
    team_.for_each_tile(tiles_under(cells), [&](TileIndex index) SORTIE_LAMBDA {
      const auto log_odds =
          as_log_odds<Belief>(team_.load_tile((world().tile(index).*beliefs).data()));
      const auto odds = math::fixed_exp2_negative<math::Accuracy::kFull>(abs(log_odds));
      team_.store_rows(map + index.y() * pitch + index.x(), pitch,
                       select(log_odds > 0, decltype(odds)(1.0F), odds) / (odds + 1.0F));
    });
  }

  const Team& team_;
  const SteeredKernel<Belief>& kernel_;
  const Params& params_;
  const SteeredArrays& arrays_;
  std::int64_t row_;
  WorkItem item_;
  State state_;
};

template <class Belief>
template <TileTeam Team>
SORTIE_TEAM_FN bool SteeredKernel<Belief>::advance(const Team& team, const WorkItem& item,
                                                   State& state) const {
  constexpr int kMostSteps = 256;  // Of one slice.
  SteeredMission<Team, Belief> mission(team, *this, item);
  if (!state.has_orders && !mission.begin_launch()) return true;
  state.has_orders = true;
  bool has_ended = false;
  bool pauses = false;
  for (int step = 0; step < kMostSteps && !pauses; ++step) {
    has_ended = mission.fly_step(state.reward);
    pauses = has_ended || batch.shows_every_step || mission.waits_for_orders();
  }
  mission.end_slice(has_ended, state.reward);
  return pauses;
}

}  // namespace sortie::search
