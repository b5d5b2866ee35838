#pragma once

#include <array>
#include <string_view>
#include <type_traits>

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
  static constexpr std::array<Traits, sizeof...(Each)> kTraits{Each::kTraits...};

  static_assert(((Each::kParameters.size() <= PolicyParams::kMostParameters) && ...));

  /// Calls `visit` with a new object of one policy.
  template <class Visit>
  SORTIE_INLINE static void with(int index, const Visit& visit) {
    ((index-- == 0 ? visit(Each{}) : void()), ...);
  }

  /// The same, with one vehicle's own object of that policy, which `visit` may change.
  template <class Visit>
  SORTIE_INLINE static void with_own(int index, PolicyState& state, const Visit& visit) {
    with(index, [&]<class One>(One policy) SORTIE_LAMBDA {
      static_assert(std::is_trivially_copyable_v<One> && sizeof policy <= sizeof state.members,
                    "enlarge PolicyState::members to hold this policy");
      constexpr std::size_t kBytes = std::is_empty_v<One> ? 0 : sizeof policy;
      __builtin_memcpy(static_cast<void*>(&policy), state.members.data(), kBytes);
      visit(policy);
      __builtin_memcpy(state.members.data(), &policy, kBytes);
    });
  }
};

using Policies = PolicyList<Entropy, Lawnmower, Spiral, Random, MostLikely, Waypoints, Lookahead>;

}  // namespace sortie::search
