#pragma once

// From the best blind fits to a verdict. docs/methods/minefield.md gives its measured rates.

#include "kernels/missions/minefield/model/fit.hpp"
#include "kernels/missions/minefield/selection/blind_data.hpp"
#include "kernels/missions/minefield/selection/tuning.hpp"

namespace sortie::minefield {

/// Two fits are the same lattice if they have much the same slots, whichever way their rows run.
SORTIE_OUTLINED bool is_same_lattice(const Fit& best, const Fit& other) {
  int shared = 0;
  for (int point = 0; point < best.points; ++point)
    shared += static_cast<int>(best.labels[point].is_mine() && other.labels[point].is_mine());
  const double cells = other.pattern.spacing * other.pattern.row_spacing /
                       (best.pattern.spacing * best.pattern.row_spacing);
  return 5 * shared >= tuning::kMinFifthsShared * occupied(best).mines &&
         ::fabs(cells - 1) < tuning::kCellAreaTolerance;
}

SORTIE_INLINE bool is_same_direction(const Pattern& best, const Pattern& other) {
  return ::fabs(math::wrapped(other.heading - best.heading, 2 * math::kPi)) <
         tuning::kHeadingTolerance;
}

/// `contested` is whether another lattice comes within a clear lead.
SORTIE_INLINE Verdict verdict_on(const Rival& best, int points, bool contested) {
  if (best.score < tuning::kAmbiguousScore) return Verdict::kNone;
  const double p = best.detection_probability;
  const bool holds_most =
      5 * best.mines >= tuning::kMinFifthsOnRows * points && p >= tuning::kMinDetection;
  return best.score > (p < tuning::kLowDetection ? tuning::kPatternScoreAtLowDetection
                                                 : tuning::kPatternScore) &&
                 holds_most && !contested
             ? Verdict::kPattern
             : Verdict::kAmbiguous;
}

}  // namespace sortie::minefield
