#pragma once

// The minefield mission of Zhang et al.: lay a field, survey a window of it, recover the pattern
// and map the mines that are left. Its code is in mission.hpp, which only the launchers need.

#include <cstddef>
#include <cstdint>

#include "kernels/core/work_item.hpp"
#include "kernels/missions/minefield/model/fit_settings.hpp"
#include "kernels/missions/minefield/model/scenario.hpp"

namespace sortie::minefield {

enum class Metric : std::uint8_t {
  kPoints,
  kFitted,
  kRecovered,
  kLikelihoodReached,
  kReversed,
  kFirstColumnExact,
  kCoverage,
  kCoveragePlugIn,
  kCoverageAll,
  kCoverageTrueParameters,
  kCoverage50,
  kCoverage80,
  kCoverage99,
  kSaidPattern,
  kSaidNone,
  kAreaTo95,
  kErrorSpacing,
  kErrorRowSpacing,
  kErrorShift,
  kErrorHeadingDeg,
  kErrorTurnDeg,
  kErrorOriginX,
  kErrorOriginY,
  kLikelihoodEvaluations,
  kCount
};

enum class Curve : std::uint8_t { kModelCoverage };

SORTIE_INLINE FitSettings fit_settings(Model model, const Values& values) {
  const bool drifts = model == Model::kDrift;
  return {.min_spacing = values.number(Setting::kMinSpacing),
          .max_spacing = values.number(Setting::kMaxSpacing),
          .max_turn = drifts ? values.radians(Setting::kMaxTurnDeg) : 0,
          .min_columns = values.whole(Setting::kMinColumns),
          .max_columns = values.whole(Setting::kMaxColumns),
          .max_rows = values.whole(Setting::kMaxRows),
          .heading_cells = values.whole(Setting::kHeadingCells),
          .turn_cells = drifts ? values.whole(Setting::kTurnCells) : 1,
          .anchors = values.whole(Setting::kAnchors),
          .hidden_columns = values.whole(Setting::kHiddenColumns),
          .refined = values.whole(Setting::kRefined),
          .climbed = values.whole(Setting::kClimbed),
          .polish_sweeps = values.whole(Setting::kPolishSweeps)};
}

struct Kernel {
  using Metric = minefield::Metric;
  static constexpr int kMissionsPerItem = 1;
  static constexpr bool kIsLarge = true;

  struct State {
    enum class Phase : std::uint8_t { kLay, kFitFromTruth, kFit, kJudge, kMap, kScore };

    Phase phase;
    bool recovered;
    std::int32_t component;  // Of the map.
    std::int32_t unpainted;  // Of that component's slots.
    double truth_started;    // Its log-likelihood.
    FitProgress fit;
    BlindProgress blind;
    Stopwatch stopwatch;
  };

  Scenario scenario;
  Capacity capacity{};
  int most_mines = 0;
  int most_cells = 0;    // Of the density map.
  int curve_points = 0;  // The columns that every field has.
  std::size_t workspace_bytes = 0;

  [[nodiscard]] SORTIE_INLINE Needs needs() const {
    return {.workspace_bytes = workspace_bytes, .curve_samples = curve_points};
  }

  template <LaneTeam Team>
  SORTIE_TEAM_FN bool advance(const Team& team, const WorkItem& item, State& state) const;
};

}  // namespace sortie::minefield
