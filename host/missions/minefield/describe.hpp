#pragma once

// The parts of a field and a fit, as JSON.

#include <vector>

#include "host/base/json.hpp"
#include "kernels/missions/minefield/optimizer/scan.hpp"

namespace sortie::minefield {

Json describe(const Vec& point);
Json describe(Label label);
Json describe(const Pattern& pattern);
Json describe(Label slot, const Gaussian& mine);

/// The best score of a start in each cell of heading and turn: a rough log-likelihood ratio against
/// clutter.
class StartScores {
 public:
  explicit StartScores(const FitSettings& settings);

  /// After each wave of a scan.
  void note(const ScanMemory& scan);
  [[nodiscard]] Json describe() const;

 private:
  FitSettings settings_;
  std::vector<double> best_;  // By heading, and then by turn.
};

}  // namespace sortie::minefield
