#pragma once

// Beliefs in double precision, for what is worked out before any mission flies.

#include "kernels/missions/search/belief/log_odds.hpp"

namespace sortie {

/// ln(p / (1 - p)), saturated as beliefs are.
double logit(double probability);

/// The inverse.
inline double probability_at(double nats) { return 1 / (1 + math::exp(-nats)); }

/// Equation (5), in nats, of a belief whose log-odds are ±`certainty`.
double entropy_at(double certainty);

/// The least |ℓ| whose entropy is at most `entropy`.
LogOdds certainty_for(double entropy);

/// A probability as the kernels' log-odds. A prior and a look of the same odds cancel exactly.
LogOdds to_log_odds(double probability);

}  // namespace sortie
