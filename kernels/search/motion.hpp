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
template <class Team>
SORTIE_TEAM_FN ScoredCell most_uncertain_in_reach(const Mission<Team>& mission) {
  using Int = Team::Int;
  const Disc reach = mission.params.vehicle.reach;
  const Place place = mission.state.vehicle.place;
  return lowest_scoring(
      mission.team, mission.box_of(reach), [&](const Strip<Team>& strip, int y) SORTIE_LAMBDA {
        return select(place.distance_squared(strip.column, y) <= reach.most_squared,
                      magnitude(Team::load(mission.world.belief(strip.x, y))), Int(kNoScore));
      });
}

/// Equation (18): the nominal law, or else the perturbation law. No target: the mission is
/// complete.
template <class Team>
SORTIE_INLINE Course choose_course(const Mission<Team>& mission) {
  const Params& params = mission.params;
  if (mission.state.uncertainty.open_in_sight) {
    const ScoredCell best = most_uncertain_in_reach(mission);
    if (best.score < params.decision.open_below) return {.target = best.cell};
  }
  const ScoredCell nearest = nearest_pending(mission);
  if (!nearest.exists()) return {};
  const bool in_sight =
      nearest.score <= distance_score(params.search_sensor.footprint.most_squared);
  return {.target = nearest.cell, .share = in_sight ? 1 : params.vehicle.travel_gain};
}

SORTIE_INLINE void jump_to(Vehicle& vehicle, CellId cell) {
  vehicle.x = x_of(cell);
  vehicle.y = y_of(cell);
  vehicle.place = {.x = x_of(cell), .y = y_of(cell)};
}

/// Returns the length of the move.
SORTIE_INLINE double follow(Vehicle& vehicle, Course course, double max_speed) {
  const double dx = x_of(course.target) - vehicle.x;
  const double dy = y_of(course.target) - vehicle.y;
  const double length = ::sqrt(dx * dx + dy * dy);
  const double move = lesser(course.share * length, max_speed);

  if (move == length) {
    jump_to(vehicle, course.target);
  } else {
    vehicle.x += dx * move / length;
    vehicle.y += dy * move / length;
    vehicle.place = Place::at(vehicle.x, vehicle.y);
  }
  return move;
}

}  // namespace sortie::search
