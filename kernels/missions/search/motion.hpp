#pragma once

// The control law of section VII, equations (17) to (20).

#include <cassert>

#include "kernels/missions/search/pending.hpp"

namespace sortie::search {

/// Where the vehicle heads next, and what share of the way it means to go.
struct Course {
  CellId target = kNoCell;
  float share = 1;
};

/// Equation (18). The nominal law heads for the most uncertain cell within one move. If there is
/// none, the perturbation law heads for the nearest cell with work left. With no target, the
/// mission is over.
template <SearchMission Mission>
SORTIE_INLINE Course choose_course(const Mission& mission) {
  const Params& params = mission.params;
  if (mission.state.vehicle.most_uncertain != kNoCell)
    return {.target = mission.state.vehicle.most_uncertain};
  const ScoredCell nearest = nearest_pending(mission);
  if (!nearest.exists()) return {};
  const bool in_sight =
      nearest.score <= distance_score(params.search_sensor.footprint.most_squared);
  return {.target = nearest.cell, .share = in_sight ? 1 : params.vehicle.travel_gain};
}

/// The paper's law needs no margin while its moves are whole cells.
template <SearchMission Mission>
SORTIE_INLINE float margin_of_the_law(const Mission& mission) {
  const VehicleParams& vehicle = mission.params.vehicle;
  return vehicle.moves_between_cells ? arrival_margin(mission.state.clock.steps, vehicle.max_speed)
                                     : 0;
}

/// Goes `share` of the way, and at most `longest`. Within `margin` of the target, it looks as if
/// from there, and makes up the rest in its next move. Returns the length of the move.
SORTIE_INLINE float head_for(Vehicle& vehicle, Place target, float share, float longest,
                             float margin) {
  assert(share >= 0 && longest >= 0);
  constexpr float kRounding = 1 + 0x1p-10F;  // Thousands of rounded moves still arrive.
  const Offset way = vehicle.position.to(target);
  const float length = way.length();
  const float move = min(share * length, longest);
  if (move * kRounding >= length) {
    vehicle.jump_to(target);
    return move;
  }
  vehicle.jump_to(vehicle.position + way.direction() * move);
  if (length - move < margin) vehicle.place = target.rounded();
  return move;
}

}  // namespace sortie::search
