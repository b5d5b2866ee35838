#pragma once

// The paper's control law.

#include "kernels/missions/search/motion.hpp"
#include "kernels/missions/search/policies/policy.hpp"

namespace sortie::search {

struct Entropy : Policy {
  static constexpr const char* kName = "entropy";

  template <class Team>
  SORTIE_INLINE static Action next(const GeneralSearch<Team>& mission) {
    const Vehicle& vehicle = mission.state.vehicle;
    const double speed = mission.params.vehicle.max_speed;
    const Task task = mission.state.uncertainty.done() ? Task::kClassify : Task::kSearch;
    const double standoff = mission.general.sensor_for(task).standoff;
    PolicyState& policy_state = mission.policy_state;
    if (standoff > 0 && is_on_its_way(mission)) return Action::search(policy_state.goal, speed);
    if (vehicle.dwelling && mission.sector.box.contains(vehicle.place.x, vehicle.place.y))
      return Action::search(centre_of(vehicle.place.cell()), speed, 1, margin_of_the_law(mission));

    const Course course = choose_course(mission);
    policy_state.target = kNoCell;
    if (course.target == kNoCell) return {};
    if (standoff == 0)
      return Action::search(centre_of(course.target), speed, course.share,
                            margin_of_the_law(mission));

    // It backs off all the way from a cell that is too near to see. Otherwise the next such cell
    // would turn it round.
    const float distance_squared = mission.distance_squared(course.target);
    policy_state.goal = viewpoint(mission, task, course.target);
    if (distance_squared < standoff * standoff) policy_state.target = course.target;
    const bool in_range = distance_squared <= mission.params.sensor(task).footprint.most_squared;
    return Action::search(policy_state.goal, speed, in_range ? 1 : course.share);
  }
};

}  // namespace sortie::search
