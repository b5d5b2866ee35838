#pragma once

// Flies to a random cell, and then to another.

#include "kernels/missions/search/policies/policy.hpp"

namespace sortie::search {

struct Random : Policy {
  static constexpr const char* kName = "random";
  static constexpr Traits kTraits{.division = Division::kArea};

  template <class Team>
  SORTIE_INLINE static Action next(const GeneralSearch<Team>& mission) {
    if (!is_on_its_way(mission))
      go_to_see(mission, mission.random_cell(Purpose::kDestination, mission.state.clock.steps));
    return Action::pursue(mission);
  }
};

}  // namespace sortie::search
