#pragma once

// The control law of section VII, equations (17) to (20).

#include "kernels/search/pending.hpp"

namespace sortie::search {

/// Where the vehicle heads next, and what share of the way it means to go.
struct Course {
  CellId target = kNoCell;
  double share = 1;
};

/// Equation (19). The highest entropy is the lowest |ℓ|.
template <class Mission>
SORTIE_TEAM_FN ScoredCell most_uncertain_in_reach(const Mission& mission) {
  using Int = Mission::Int;
  const Disc reach = mission.params.vehicle.reach;
  const Place place = mission.state.vehicle.place;
  return lowest_scoring(mission.team, mission.own(mission.box_of(reach)),
                        [&](const Mission::Strip& strip, int y) SORTIE_LAMBDA {
                          return select(
                              place.distance_squared(strip.column, y) <= reach.most_squared,
                              magnitude(mission.team.load(mission.world.belief(strip.x, y))),
                              Int(kNoScore));
                        });
}

/// Equation (18): the nominal law, or else the perturbation law. No target: the mission is
/// complete.
template <class Mission>
SORTIE_INLINE Course choose_course(const Mission& mission) {
  const Params& params = mission.params;
  if (mission.state.vehicle.open_in_sight) {
    const ScoredCell best = most_uncertain_in_reach(mission);
    if (best.score < params.decision.open_below) return {.target = best.cell};
  }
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
  return cell_id(box.left + as_signed(multiply_high(draw.a, as_unsigned(box.width()))),
                 box.bottom + as_signed(multiply_high(draw.b, as_unsigned(box.height()))));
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
