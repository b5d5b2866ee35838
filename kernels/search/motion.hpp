#pragma once

// The control law of section VII, equations (17) to (20).

#include "kernels/search/pending.hpp"

namespace sortie::search {

/// Where the vehicle heads next, and what share of the way it means to go.
struct Course {
  CellId target = kNoCell;
  double share = 1;
};

/// Equation (18): the nominal law, or else the perturbation law. No target: the mission is
/// complete.
template <class Mission>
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

/// Goes `share` of the way, and at most `longest`. Returns the length of the move.
SORTIE_INLINE double head_for(Vehicle& vehicle, Point target, double share, double longest) {
  constexpr double kRounding = 1 + 1e-9;  // Ten moves of a tenth arrive.
  const auto [x, y] = vehicle.position;
  const double dx = target.x - x;
  const double dy = target.y - y;
  const double length = ::sqrt(dx * dx + dy * dy);
  const double move = lesser(share * length, longest);
  const bool arrives = move * kRounding >= length;
  vehicle.jump_to(arrives ? target
                          : Point{.x = x + dx * move / length, .y = y + dy * move / length});
  return move;
}

/// A cell of `box`, each as likely as any other.
SORTIE_INLINE CellId random_cell(const Draws& draws, Purpose purpose, std::int64_t step, Box box) {
  const auto draw = draws.block(purpose, step, std::uint32_t{0});
  return cell_id(
      box.left + as_signed(high_half(full_product(draw.a, as_unsigned(box.width())))),
      box.bottom + as_signed(high_half(full_product(draw.b, as_unsigned(box.height())))));
}

template <class Mission>
SORTIE_INLINE void place_vehicle(const Mission& mission) {
  const CellId start = mission.params.vehicle.start;
  mission.state.vehicle.jump_to(
      centre_of(start != kNoCell ? start
                                 : random_cell(mission.world.draws(), Purpose::kStart, 0,
                                               mission.own(mission.params.world.extent.box()))));
}

}  // namespace sortie::search
