#pragma once

// The paper's control law.

#include "kernels/policies/policy.hpp"
#include "kernels/search/motion.hpp"

namespace sortie::search {

struct Entropy : Policy {
  static constexpr const char* kName = "entropy";

  template <class Team>
  SORTIE_INLINE static Order next(const RealMission<Team>& mission) {
    const Vehicle& vehicle = mission.state.vehicle;
    if (vehicle.dwelling && mission.sector.box.contains(vehicle.place.x, vehicle.place.y))
      return Order::stay(mission);
    const Course course = choose_course(mission);
    if (course.target == kNoCell) return {};
    return Order::search(centre_of(course.target), mission.params.vehicle.max_speed, course.share);
  }
};

}  // namespace sortie::search
