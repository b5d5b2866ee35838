#pragma once

#include <array>
#include <string_view>

#include "kernels/missions/search/policies/entropy.hpp"
#include "kernels/missions/search/policies/lookahead.hpp"
#include "kernels/missions/search/policies/most_likely.hpp"
#include "kernels/missions/search/policies/random.hpp"
#include "kernels/missions/search/policies/sweep.hpp"
#include "kernels/missions/search/policies/waypoints.hpp"

namespace sortie::search {

template <class... Each>
struct PolicyList {
  static constexpr int kPapers = 0;
  static constexpr std::array<std::string_view, sizeof...(Each)> kNames{Each::kName...};

  template <class Visit>
  SORTIE_INLINE static void with(int index, const Visit& visit) {
    ((index-- == 0 ? visit(Each{}) : void()), ...);
  }

  SORTIE_INLINE static Traits traits(int index) {
    Traits found;
    with(index, [&]<class One>(One) SORTIE_LAMBDA {
      constexpr Traits kOwn = One::kTraits;
      found = kOwn;
    });
    return found;
  }
};

using Policies = PolicyList<Entropy, Lawnmower, Spiral, Random, MostLikely, Waypoints, Lookahead>;

}  // namespace sortie::search
