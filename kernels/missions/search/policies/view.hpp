#pragma once

// All that a policy can see: the beliefs, its own vehicle and the scenario. The true objects and
// their classes are not among them, and it cannot move the vehicle except by its Action.

#include <cassert>

#include "kernels/missions/search/motion.hpp"

namespace sortie::search {

/// It is one pointer, so pass it by value.
template <SearchMission Mission>
class PolicyView {
 public:
  SORTIE_INLINE explicit PolicyView(const Mission& search) : search_(&search) {}

  [[nodiscard]] SORTIE_INLINE const Mission::Team& team() const { return search_->team; }
  [[nodiscard]] SORTIE_INLINE const Params& params() const { return search_->params; }
  /// The value of an entry of the policy's `kParameters`.
  [[nodiscard]] SORTIE_INLINE float parameter(int index) const {
    assert(index >= 0 && index < PolicyParams::kMostParameters);
    return params().policy.parameters[index];
  }
  template <class T>
  [[nodiscard]] SORTIE_INLINE const T* table(Table<T> which) const {
    return search_->table(which);
  }

  [[nodiscard]] SORTIE_INLINE std::int64_t step() const { return search_->state.clock.steps; }
  [[nodiscard]] SORTIE_INLINE const Vehicle& vehicle() const { return search_->state.vehicle; }
  [[nodiscard]] SORTIE_INLINE Place position() const { return vehicle().position; }
  [[nodiscard]] SORTIE_INLINE int vehicle_index() const { return search_->state.vehicle_index; }
  /// This vehicle's share of the ground, and the part of some cells that lies in it.
  [[nodiscard]] SORTIE_INLINE const Sector& sector() const { return search_->sector(); }
  [[nodiscard]] SORTIE_INLINE Box own(Box cells) const { return search_->own(cells); }
  [[nodiscard]] SORTIE_INLINE Bits own(Bits cells, TileIndex tile) const {
    return search_->own(cells, tile);
  }
  [[nodiscard]] SORTIE_INLINE Destination& destination() const {
    return search_->state.policy_state.destination;
  }
  /// Of the fleet's budget.
  [[nodiscard]] SORTIE_INLINE Length distance_left() const { return search_->distance_left(); }
  [[nodiscard]] SORTIE_INLINE bool informs(Task task, CellId cell) const {
    return search_->informs(task, x_of(cell), y_of(cell));
  }

  [[nodiscard]] SORTIE_INLINE const Uncertainty& uncertainty() const {
    return search_->state.uncertainty;
  }

  // Only a policy that `notices_looks` may ask these of any tile. For others, far ones may not be
  // laid.

  /// The log-odds that a tile's cells hold an object, in the units of `params().decision`.
  [[nodiscard]] SORTIE_INLINE Mission::Beliefs belief(TileIndex tile) const {
    return team().load_tile(search_->world.tile(tile).belief.data());
  }
  /// The log-odds that their objects are of class F.
  [[nodiscard]] SORTIE_INLINE Mission::Beliefs class_belief(TileIndex tile) const {
    return team().load_tile(search_->world.tile(tile).class_belief.data());
  }
  [[nodiscard]] SORTIE_INLINE Bits open_cells(TileIndex tile) const {
    return search_->world.tile(tile).marks.open;
  }
  [[nodiscard]] SORTIE_INLINE Bits unsettled_cells(TileIndex tile) const {
    return search::unsettled_cells(*search_, search_->world.tile(tile));
  }

  /// Where the paper's law would go, by equation (18).
  [[nodiscard]] SORTIE_INLINE Course course_of_the_law() const { return choose_course(*search_); }
  [[nodiscard]] SORTIE_INLINE float margin_of_the_law() const {
    return search::margin_of_the_law(*search_);
  }
  /// The nearest cell that is still to be searched or classified, or kNoCell.
  [[nodiscard]] SORTIE_INLINE CellId nearest_pending() const {
    return search::nearest_pending(*search_).cell;
  }
  /// `wanted` is as nearest_cell.hpp describes it.
  template <class Wanted>
  [[nodiscard]] SORTIE_INLINE CellId nearest(const Wanted& wanted) const {
    return nearest_by_blocks(*search_, wanted, {}).cell;
  }
  /// A cell of the sector, drawn anew in each step.
  [[nodiscard]] SORTIE_INLINE CellId random_cell() const {
    return search_->random_cell(Purpose::kDestination, step());
  }

  /// A float of the policy's own for each cell of a tile, and each task. The host makes room for
  /// these only if the policy `chooses_its_task`.
  template <class Owner>
    requires(Owner::kTraits.chooses_its_task)
  [[nodiscard]] SORTIE_INLINE float* cell_weights(Task task, TileIndex tile) const {
    assert(params().world.layout.weights > 0);
    return search_->world.template array<float>(params().world.layout.weights) +
           (2 * search_->world.index_of(tile) + static_cast<int>(task)) * kTileCells;
  }
  /// A word of the policy's own for each block and vehicle, if it `notices_looks`.
  [[nodiscard]] SORTIE_INLINE std::int32_t* block_score(int vehicle, int block_x,
                                                        int block_y) const {
    const WorldParams& world = params().world;
    assert(world.layout.block_scores > 0 && vehicle >= 0 && vehicle < params().vehicle.count);
    assert(world.blocks.box().contains(block_x, block_y));
    return search_->world.template array<std::int32_t>(world.layout.block_scores) +
           ((vehicle * world.blocks.height + block_y) * world.blocks.width + block_x);
  }
  [[nodiscard]] SORTIE_INLINE Box block_box(int block_x, int block_y) const {
    return search_->world.block_box(block_x, block_y);
  }

 private:
  const Mission* search_;
};

}  // namespace sortie::search
