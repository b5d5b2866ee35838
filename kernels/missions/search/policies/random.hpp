#pragma once

// Flies to a random cell, and then to another.

#include "kernels/missions/search/policies/policy.hpp"

namespace sortie::search {

struct Random : Policy {
  static constexpr const char* kName = "random";
  static constexpr Traits kTraits{.division = Division::kArea};

  template <SearchMission Mission>
  SORTIE_INLINE static Action next(PolicyView<Mission> view) {
    if (!is_on_its_way(view)) go_to_see(view, view.random_cell());
    return Action::pursue(view);
  }
};

}  // namespace sortie::search
