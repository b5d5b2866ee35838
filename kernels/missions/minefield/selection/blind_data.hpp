#pragma once

// What a blind fit may be told, and what it concludes.

#include <array>
#include <cstdint>

#include "kernels/missions/minefield/model/fit_settings.hpp"
#include "kernels/missions/minefield/model/survey.hpp"

namespace sortie::minefield {

inline constexpr double kUnknown = -1;

// These defaults are judgements, whose measured effect is in docs/methods/minefield.md. Raising
// either admits more patterns, and more false ones.
inline constexpr double kDefaultMaxTurn = 4.5 * math::kDegree;
inline constexpr int kDefaultLogOddsOfAlternating = -4;

struct Knowledge {
  Noise noise{kUnknown, kUnknown, kUnknown, kUnknown, kUnknown, kUnknown, kUnknown};
  double position_error = 0;  // The placement noise, as it is seen, is at least this.
  double detection_probability = kUnknown, clutter_density = kUnknown;
  double min_spacing = kUnknown, max_spacing = kUnknown;
  double max_turn = kDefaultMaxTurn;
  Prior prior;
  Outline searched{};  // With no edges, the points' hull is taken.

  SORTIE_INLINE Knowledge() {
    prior.precision(kShear) = Prior::kRidge;
    prior.log_odds_of_alternating = kDefaultLogOddsOfAlternating;
  }
};

enum class Verdict : std::uint8_t { kNone, kAmbiguous, kPattern };

inline constexpr int kRivals = 6;

/// One explanation of the points, without its labels.
struct Rival {
  Pattern pattern;
  Noise noise;      // As estimated.
  Noise map_noise;  // Estimated in the extended model, and raised by the map's margins.
  double detection_probability, clutter_density;
  double score;
  double weight;        // Its share of the map.
  double straightness;  // The chance that its rows do not turn at all.
  int mines;
  bool extended;  // It needs more than the paper's model.
};

struct Finding {
  Verdict verdict = Verdict::kNone;
  bool direction_is_known = false;
  int count = 0;                      // Of the rivals.
  std::array<Rival, kRivals> rivals;  // The best first.
};

/// The limits of a blind search, which size its workspace. The counts are judgements that trade
/// time against the chance of missing the best fit; docs/methods/minefield.md gives the measured
/// rates.
SORTIE_INLINE FitSettings blind_limits(int max_rows, int max_columns) {
  return {.min_spacing = 0,
          .max_spacing = 0,
          .max_turn = 0,
          .min_columns = 8,  // Rows of unknown length are taken to be at least this long.
          .max_columns = max_columns,
          .max_rows = max_rows,
          .heading_cells = 36,  // 10° each.
          .turn_cells = 1,
          .anchors = 4,
          .hidden_columns = 0,
          .refined = 12,  // The best starts that are fitted in full.
          .climbed = 4,   // The best of those, on which local moves are tried.
          .polish_sweeps = 0,
          .climbs = 0};
}

}  // namespace sortie::minefield
