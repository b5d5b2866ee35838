#pragma once

// The two papers joined: survey a window of a minefield, fit its pattern, and let the map steer the
// search of the rest. Its code is in mission.hpp, which only the launchers need.

#include "kernels/missions/guided/lanes.hpp"
#include "kernels/missions/minefield/model/fit_settings.hpp"
#include "kernels/missions/minefield/model/scenario.hpp"
#include "kernels/missions/search/kernel.hpp"

namespace sortie::guided {

enum class Metric : std::uint8_t {
  kDistanceTo50,
  kDistanceTo90,
  kDistanceTo95,
  kReached50,
  kReached90,
  kReached95,
  kObjects,
  kDistance,
  kSeconds,
  kObservations,
  kCompleted,
  kMisses,
  kFalseAlarms,
  kAnyMissed,
  kUnsearchedFraction,
  kExpectedMisses,
  kExpectedFalseAlarms,
  kSurveyDistance,
  kSurveyFinds,
  kSurveyMisses,
  kSaidPattern,
  kFits,
  kCount
};

enum class Curve : std::uint8_t { kFoundByDistance };

/// What the vehicle is doing with the map.
struct Steering {
  bool has_pattern = false;
  bool is_stale = false;  // A find has come since the forecast.
  bool is_used_up = false;
  int slot = -1;  // The one being searched.
};

/// Where the sweep of the ground around the window stands.
struct Sweeping {
  int parts_begun = 0;
  int next_corner = 0;  // Of the lanes that it is on, which are the window's during the survey.
  FirstCorner first_corner;  // Of the part that it is on.
  search::Place left_off_at;
};

struct Kernel {
  using Metric = guided::Metric;
  static constexpr int kMissionsPerItem = 1;
  static constexpr bool kIsLarge = true;

  struct State {
    enum class Phase : std::uint8_t { kLay, kSurvey, kFit, kSearch };

    Phase phase = Phase::kLay;
    search::State search;
    minefield::BlindProgress blind{};
    Steering steering;
    Sweeping sweeping;
    int finds = 0, finds_fitted = 0, fits = 0;
    // For the score alone.
    std::int64_t survey_steps = 0;
    int mines = 0, found_in_survey = 0, milestones = 0;
  };

  search::Params search;  // Of the largest area.
  minefield::Scenario field;
  minefield::Capacity capacity{};
  int most_mines = 0;
  double scattered_fraction = 0;
  // Of its sweeps, in cells.
  double lane_spacing = 0;
  float stride = 0;
  bool is_guided = false;
  bool sweeps_once = false;  // Or else until the budget is spent.
  std::size_t workspace_bytes = 0;

  [[nodiscard]] SORTIE_INLINE Needs needs() const {
    return {.workspace_bytes = workspace_bytes, .curve_samples = search.curves.points};
  }

  template <TileTeam Team>
  SORTIE_TEAM_FN bool advance(const Team& team, const WorkItem& item, State& state) const;
};

}  // namespace sortie::guided
