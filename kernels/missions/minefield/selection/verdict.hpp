#pragma once

// From the best blind fits to a verdict. docs/fit.md gives its measured rates.

#include "kernels/missions/minefield/model/fit.hpp"
#include "kernels/missions/minefield/selection/blind_data.hpp"

namespace sortie::minefield {

/// How much more a fit must score than a rival, to rule it out.
inline constexpr double kClearLead = 5;

/// Other directions through the same slots are the same lattice.
SORTIE_OUTLINED bool is_same_lattice(const Fit& best, const Fit& other) {
  int shared = 0;
  for (int point = 0; point < best.points; ++point)
    shared += static_cast<int>(best.labels[point].is_mine() && other.labels[point].is_mine());
  const double cells = other.pattern.spacing * other.pattern.row_spacing /
                       (best.pattern.spacing * best.pattern.row_spacing);
  return 5 * shared >= 4 * occupied(best).mines && ::fabs(cells - 1) < 0.15;
}

SORTIE_INLINE bool is_same_direction(const Pattern& best, const Pattern& other) {
  return ::fabs(math::wrapped(other.heading - best.heading, 2 * math::kPi)) < 15 * math::kDegree;
}

/// `contested` is whether another lattice comes within a clear lead.
SORTIE_INLINE Verdict verdict_on(const Rival& best, int points, bool contested) {
  if (best.score < 5) return Verdict::kNone;
  const double p = best.detection_probability;
  const bool holds_most = 5 * best.mines >= 3 * points && p >= 0.4;
  return best.score > (p < 0.7 ? 20 : 10) && holds_most && !contested ? Verdict::kPattern
                                                                      : Verdict::kAmbiguous;
}

}  // namespace sortie::minefield
