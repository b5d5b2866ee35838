#pragma once

#include <cstdint>

#include "kernels/core/portability.hpp"

namespace sortie {

/// The time that teams spent on missions, and how much of it went on fitting. It is no part of any
/// result, since it differs from run to run.
struct Stopwatch {
  std::uint64_t flying_ns = 0;
  std::uint64_t fitting_ns = 0;

  SORTIE_INLINE void add(std::uint64_t ns, bool fitting) {
    flying_ns += ns;
    if (fitting) fitting_ns += ns;
  }

  /// Adds itself to a total that the teams of a launch share.
  SORTIE_INLINE void report(Stopwatch* total) const {
    add_across_teams(&total->flying_ns, flying_ns);
    add_across_teams(&total->fitting_ns, fitting_ns);
  }
};

}  // namespace sortie
