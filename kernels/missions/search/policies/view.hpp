#pragma once

// All that a policy can see: the beliefs, its own vehicle and the scenario. The true objects and
// their classes are not among them, and it cannot move the vehicle except by its Action.

#include <cassert>

#include "kernels/core/outlined.hpp"
#include "kernels/missions/search/general/mission.hpp"
#include "kernels/missions/search/motion.hpp"

namespace sortie::search {

/// It is one pointer, so pass it by value.
template <LaneTeam Team>
class PolicyView {
 public:
  SORTIE_INLINE explicit PolicyView(const GeneralSearch<Team>& search) : search_(&search) {}

  [[nodiscard]] SORTIE_INLINE const Team& team() const { return search_->team; }
  [[nodiscard]] SORTIE_INLINE const GeneralParams& params() const { return search_->general; }
  /// The value of an entry of the policy's `kParameters`.
  [[nodiscard]] SORTIE_INLINE double parameter(int index) const {
    assert(index >= 0 && index < PolicyParams::kMostParameters);
    return params().policy.parameters[index];
  }
  template <class T>
  [[nodiscard]] SORTIE_INLINE const T* table(Table<T> which) const {
    return which.in(search_->item.tables);
  }

  [[nodiscard]] SORTIE_INLINE std::int64_t step() const { return search_->state.clock.steps; }
  [[nodiscard]] SORTIE_INLINE const Vehicle& vehicle() const { return search_->state.vehicle; }
  [[nodiscard]] SORTIE_INLINE Point position() const { return vehicle().position; }
  [[nodiscard]] SORTIE_INLINE int vehicle_index() const { return search_->vehicle_index; }
  /// This vehicle's share of the ground.
  [[nodiscard]] SORTIE_INLINE const Sector& sector() const { return search_->sector; }
  [[nodiscard]] SORTIE_INLINE Destination& destination() const {
    return search_->policy_state.destination;
  }
  /// Of the fleet's budget, in cells.
  [[nodiscard]] SORTIE_INLINE double distance_left() const { return search_->distance_left(); }
  [[nodiscard]] SORTIE_INLINE bool informs(Task task, CellId cell) const {
    return search_->informs(task, cell);
  }

  [[nodiscard]] SORTIE_INLINE const Uncertainty& uncertainty() const {
    return search_->state.uncertainty;
  }
  /// The log-odds that the cells in row `y` of a strip hold an object.
  [[nodiscard]] SORTIE_INLINE Team::Int belief(const Strip<Team>& strip, int y) const {
    return Team::load(search_->world.belief(strip.x, y));
  }
  /// The log-odds that their objects are of class F.
  [[nodiscard]] SORTIE_INLINE Team::Int class_belief(const Strip<Team>& strip, int y) const {
    return Team::load(search_->world.classes(strip.x, y)) & class_word::kBelief;
  }

  /// Where the paper's law would go, by equation (18).
  [[nodiscard]] SORTIE_INLINE Course course_of_the_law() const { return choose_course(*search_); }
  [[nodiscard]] SORTIE_INLINE double margin_of_the_law() const {
    return search::margin_of_the_law(*search_);
  }
  /// The nearest cell that is still to be searched or classified, or kNoCell.
  [[nodiscard]] SORTIE_INLINE CellId nearest_pending() const {
    return search::nearest_pending(*search_).cell;
  }
  /// `wanted` is as nearest_cell.hpp describes it.
  template <class Wanted>
  [[nodiscard]] SORTIE_INLINE CellId nearest(const Wanted& wanted) const {
    return nearest_cell(*search_, wanted).cell;
  }
  /// A cell of the sector, drawn anew in each step.
  [[nodiscard]] SORTIE_INLINE CellId random_cell() const {
    return search_->random_cell(Purpose::kDestination, step());
  }

  /// A word of the policy's own for each cell and task. The host makes room for these only if the
  /// policy `chooses_its_task`.
  template <class Owner>
    requires(Owner::kTraits.chooses_its_task)
  [[nodiscard]] SORTIE_INLINE std::int32_t* cell_weights(Task task, int x, int y) const {
    const Layout& layout = params().world.layout;
    assert(layout.weights > 0);
    const int plane = layout.flags;
    return search_->world.belief(x, y) + layout.weights + only_if(task == Task::kClassify, plane);
  }
  /// A word of the policy's own for each tile and vehicle, if it `notices_looks`.
  [[nodiscard]] SORTIE_INLINE std::int32_t* tile_score(int vehicle, int tile_x, int tile_y) const {
    const WorldParams& world = params().world;
    assert(world.layout.tile_scores > 0 && vehicle >= 0 && vehicle < params().vehicles);
    assert(tile_x >= 0 && tile_x < world.tiles.width && tile_y >= 0 && tile_y < world.tiles.height);
    return search_->world.template array<std::int32_t>(
        world.layout.tile_scores + (vehicle * world.tiles.height + tile_y) * world.tiles.width +
        tile_x);
  }
  [[nodiscard]] SORTIE_INLINE Box tile_box(int tile_x, int tile_y) const {
    return search_->world.tile_box(tile_x, tile_y);
  }

 private:
  const GeneralSearch<Team>* search_;
};

}  // namespace sortie::search
