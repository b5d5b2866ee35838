#include "host/missions/search/belief_units.hpp"

#include <algorithm>
#include <cmath>

#include "host/missions/risk/belief.hpp"
#include "host/missions/search/decisions.hpp"

namespace sortie::search {
namespace {

/// Rounding a look to 1/512 nat is then at most 0.2% of what the sensor's best answer says.
constexpr double kLeastCoarseEvidence = 0.5;
/// The same share, for what rounding does to the sensor's looks on average.
constexpr double kMostCoarseBias = 0.002;
/// 64 units of the 16-bit entropy. The default ε is just above it.
constexpr double kLeastCoarseEntropy = 0x1p-20;

/// The weaker of the two answers, at the range where that is strongest.
double best_evidence(const SensorModel& sensor) {
  const auto weaker = [](const Rates& rates) {
    return std::min(rates.evidence_of_no(), rates.evidence_of_yes());
  };
  double best = weaker(sensor.at(0));
  for (const auto& [distance, rates] : sensor.curve) best = std::max(best, weaker(rates));
  return best;
}

/// What rounding adds to the mean evidence of a look at empty ground, as a share of that evidence,
/// averaged over the footprint. Along a slope the errors cancel. In a long, faint tail they do not.
double rounding_bias(const SensorModel& sensor) {
  constexpr int kRings = 256;  // Of equal area.
  // The bias of a weaker look counts against this, since it takes a hundred of them to matter.
  constexpr double kLeastEvidence = 0.01;
  const auto rounded = [](double nats) {
    return std::round(nats * kCoarseUnitsPerNat) / kCoarseUnitsPerNat;
  };
  double sum = 0;
  for (int ring = 0; ring < kRings; ++ring) {
    const Rates rates = sensor.at(sensor.range * std::sqrt((ring + 0.5) / kRings));
    const double no = rates.evidence_of_no();
    const double yes = rates.evidence_of_yes();
    const double exact = rates.rejection * no - rates.false_alarm * yes;
    sum += (rates.rejection * rounded(no) - rates.false_alarm * rounded(yes) - exact) /
           std::max(exact, kLeastEvidence);
  }
  return sum / kRings;
}

bool can_be_rounded(const SensorModel& sensor) {
  return best_evidence(sensor) >= kLeastCoarseEvidence &&
         (!sensor.is_measured() || std::abs(rounding_bias(sensor)) <= kMostCoarseBias);
}

/// Looks that nearly cancel would then round to a tie, which always goes to "absent".
bool starts_at_a_tie(const Settings& scenario, const Terrain& terrain) {
  const double indifference = error_costs(scenario, Task::kSearch).indifference();
  return terrain.is_uniform() &&
         std::abs(logit(terrain.belief_at(0, 0)) - indifference) * kCoarseUnitsPerNat < 1;
}

EntropyPieces fit_entropy_pieces() {
  constexpr double kLargestTerm = 30'000;
  const double node = std::sqrt(0.75);  // Chebyshev's, which spread the error evenly.
  EntropyPieces pieces;
  const double nats_per_piece = 65'536.0 / pieces.per_65536_units / kCoarseUnitsPerNat;
  for (int piece = 0; piece < EntropyPieces::kCount - 1; ++piece) {
    const auto at = [&](double along) {
      return kEntropyUnitsPerNat * entropy_at(std::abs(piece + along / 2) * nats_per_piece);
    };
    const double scale = std::ceil(std::max(at(-1), at(0)) / kLargestTerm);
    const auto set = [&](EntropyPieces::Term term, double value) {
      pieces.rows[term][piece] = static_cast<std::int16_t>(std::lround(value / scale));
    };
    set(EntropyPieces::kConstant, at(0));
    set(EntropyPieces::kLinear, (at(node) - at(-node)) / (2 * node));
    set(EntropyPieces::kSquare, (at(node) + at(-node) - 2 * at(0)) / (2 * node * node));
    set(EntropyPieces::kScale, scale * scale);
  }
  return pieces;
}

}  // namespace

const EntropyPieces& entropy_pieces() {
  static const EntropyPieces pieces = fit_entropy_pieces();
  return pieces;
}

BeliefUnits BeliefUnits::for_scenario(const Settings& scenario, const Terrain& terrain,
                                      const std::array<SensorPair, 2>& sensors) {
  const bool classifies = scenario["decision.classify"] == true;
  // These go to the cell with the very highest belief, so rounding a map's would change their
  // order.
  const bool ranks_the_prior =
      terrain.prior.raster() != nullptr &&
      (scenario["policy.name"] == "entropy" || scenario["policy.name"] == "most-likely");
  return BeliefUnits(!ranks_the_prior && !starts_at_a_tie(scenario, terrain) &&
                     scenario.number("decision.done_entropy") >= kLeastCoarseEntropy &&
                     can_be_rounded(sensors[0].assumed) &&
                     (!classifies || can_be_rounded(sensors[1].assumed)));
}

std::int32_t BeliefUnits::at_least(LogOdds bound) const {
  if (!is_coarse_) return bound;
  return static_cast<std::int32_t>(
      std::clamp<double>(std::ceil(bound / double{log_odds_per_unit()}), -INT16_MAX, INT16_MAX));
}

FixedSum BeliefUnits::entropy_of(std::int32_t belief) const {
  if (is_coarse_)
    return {.whole = EntropyPieces::entropy(abs(belief), entropy_pieces().per_65536_units,
                                            [](int row, int piece) -> std::int32_t {
                                              return entropy_pieces().rows[row][piece];
                                            })};
  const float entropy = quick_entropy(abs(belief));
  return {.whole = truncate(entropy), .fine = fine_part(entropy)};
}

}  // namespace sortie::search
