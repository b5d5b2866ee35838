#pragma once

// Follows a row from find to find with a Kalman filter. A chain is only a proposal: the score of
// its piece decides.

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "host/layout/model/survey.hpp"
#include "host/layout/model/trend.hpp"

namespace sortie::layout {

/// A way of laying a row. The errors are standard deviations, as shares of a step.
struct Gait {
  double placement, step, turn;  // A turn is in radians for each step.
  double found;                  // The share of slots that hold a find.

  [[nodiscard]] bool is_irregular() const { return step > tuning::kIrregularStep; }
};

/// The gaits in which rows are first looked for. The straight and paced ones come first.
inline constexpr std::array kGaits{
    Gait{.placement = 0.04, .step = 0.04, .turn = 0.005, .found = 0.9},   // Paced.
    Gait{.placement = 0.04, .step = 0.04, .turn = 0.005, .found = 0.5},   // Depleted.
    Gait{.placement = 0.04, .step = 0.40, .turn = 0.005, .found = 0.99},  // At any intervals.
    Gait{.placement = 0.06, .step = 0.05, .turn = 0.060, .found = 0.9},   // Winding.
    Gait{.placement = 0.14, .step = 0.05, .turn = 0.010, .found = 0.9}};  // Rough.

/// How many of them a search uses.
enum class Gaits : std::uint8_t { kPaced = 2, kAll = kGaits.size() };

struct Chain {
  std::vector<Member> members;  // In order, in row 0, from column 0.
  Vec step;                     // As estimated at its last find.
  double score;                 // Roughly its log-likelihood ratio against clutter.
  int gait = 0;                 // In kGaits, if it came from `chains_from`.
};

/// The chains that beat clutter, through each seed and its free neighbours.
std::vector<Chain> chains_from(const Survey& survey, const Free& free, std::span<const int> seeds,
                               Gaits gaits);

/// The best chain through a find, where the step is known to within `step_errors`, which are along
/// and across it, as shares of it.
Chain chain_through(const Survey& survey, const Free& free, int find, const Vec& step,
                    const Vec& step_errors, const Gait& gait);

}  // namespace sortie::layout
