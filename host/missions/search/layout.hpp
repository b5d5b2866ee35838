#pragma once

#include "kernels/missions/search/policies/policy.hpp"

namespace sortie::search {

/// What a workspace must hold, besides the beliefs.
struct Contents {
  Disc classify_gate;
  bool fine_entropy = false;
  bool is_real = false;
  int vehicles = 1;
  Traits policy{};
};

Extent tiles_of(Extent extent);
Layout layout_for(Extent extent, const Contents& contents);

}  // namespace sortie::search
