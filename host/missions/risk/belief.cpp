#include "host/missions/risk/belief.hpp"

#include <algorithm>
#include <cmath>

namespace sortie {

double logit(double probability) {
  constexpr double kTiny = 1e-100;
  const double odds = std::max(probability, kTiny) / std::max(1 - probability, kTiny);
  return std::clamp(math::log(odds), -kSaturationNats, kSaturationNats);
}

double entropy_at(double certainty) {
  const double odds = math::exp(-certainty);
  const double log_total = odds < 0.5 ? math::log1p_near_zero(odds) : math::log(1 + odds);
  return log_total + certainty * odds / (1 + odds);
}

LogOdds certainty_for(double entropy) {
  LogOdds too_low = -1;
  LogOdds enough = kSaturation + 1;
  while (enough - too_low > 1) {
    const LogOdds middle = too_low + (enough - too_low) / 2;
    (entropy_at(middle / kUnitsPerNat) <= entropy ? enough : too_low) = middle;
  }
  return enough;
}

LogOdds to_log_odds(double probability) {
  const LogOdds certainty = std::min(
      static_cast<LogOdds>(std::lround(std::abs(logit(probability)) * kUnitsPerNat)), kSaturation);
  return probability > 0.5 ? certainty : -certainty;
}

}  // namespace sortie
