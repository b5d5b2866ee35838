#pragma once

// The paper's control law.

#include "kernels/missions/search/policies/policy.hpp"

namespace sortie::search {

struct Entropy : Policy {
  static constexpr const char* kName = "entropy";

  template <SearchMission Mission>
  SORTIE_INLINE static Action next(PolicyView<Mission> view) {
    const Vehicle& vehicle = view.vehicle();
    const float speed = view.params().vehicle.max_speed;
    const Task task = view.uncertainty().done() ? Task::kClassify : Task::kSearch;
    const float standoff = view.params().sensor(task).standoff;
    Destination& destination = view.destination();
    if (standoff > 0 && is_on_its_way(view)) return Action::search(destination.goal, speed);
    if (vehicle.dwelling && view.sector().box.contains(vehicle.place.x, vehicle.place.y))
      return Action::search(vehicle.place.centre(), speed, 1, view.margin_of_the_law());

    const Course course = view.course_of_the_law();
    destination.target = kNoCell;
    if (course.target == kNoCell) return {};
    if (standoff == 0)
      return Action::search(Place::on(course.target), speed, course.share,
                            view.margin_of_the_law());

    // It backs off all the way from a cell that is too near to see. Otherwise the next such cell
    // would turn it round.
    const float distance_squared =
        vehicle.place.distance_squared(x_of(course.target), y_of(course.target));
    destination.goal = viewpoint(view, task, course.target);
    if (distance_squared < standoff * standoff) destination.target = course.target;
    const bool in_range = distance_squared <= view.params().sensor(task).footprint.most_squared;
    return Action::search(destination.goal, speed, in_range ? 1 : course.share);
  }
};

}  // namespace sortie::search
