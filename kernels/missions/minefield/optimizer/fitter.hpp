#pragma once

// The mode-directing search for the likeliest pattern and labels:
//
//   scan     scores the starts, on lanes
//   refine   the best starts, of which the best distinct results become the leaders
//   climb    each leader, over where its rows begin and end
//   polish   each leader's labels
//
// The last three work in waves of trials, which the team's members share. The trials do not depend
// on the team, so neither does the result.

#include <cstdint>

#include "kernels/missions/minefield/model/fit_settings.hpp"
#include "kernels/missions/minefield/optimizer/moves.hpp"
#include "kernels/missions/minefield/optimizer/scan.hpp"

namespace sortie::minefield {

struct FitMemory {
  static constexpr int kTrialsPerLeader = 16;
  static_assert(kExtentMoves + kDirectionMoves <= kTrialsPerLeader);

  SORTIE_INLINE FitMemory(Arena& arena, const Capacity& capacity)
      : index(arena, capacity.points),
        scan(arena, capacity),
        workspaces(arena, capacity),
        leaders(arena, capacity.settings.climbed, capacity.points),
        trials(arena, most_trials(capacity.settings), capacity.points),
        moves_left(arena.take<std::int32_t>(capacity.settings.climbed)),
        rising(arena.take<bool>(most_trials(capacity.settings))) {}

  SORTIE_INLINE static int most_trials(const FitSettings& settings) {
    return max(settings.refined, settings.climbed * kTrialsPerLeader);
  }

  PointIndex index;
  ScanMemory scan;
  FitWorkspaces workspaces;
  FitPool leaders, trials;
  std::int32_t* moves_left;  // How many more moves each leader will try.
  bool* rising;              // Whether a trial deserves another round of refinement.
};

/// A view of one search, made anew for each slice of it.
template <LaneTeam Team>
class Fitter {
 public:
  SORTIE_INLINE Fitter(const Team& team, const Survey& survey, const FitSettings& settings,
                       const FitMemory& memory, FitProgress& progress)
      : team_(team),
        problem_{.survey = survey, .settings = settings, .index = memory.index},
        memory_(memory),
        progress_(progress) {}

  /// Skips the scan, and searches for the best fit near a given one, such as the truth.
  SORTIE_STAGE void start_from(const Fit& fit, int climbs) {
    progress_ = {
        .stage = Stage::kDone, .climbs = climbs, .trials = 1, .leaders = 0, .step = 0, .round = 0};
    if (problem_.survey.count < kLeastMines || !admits(problem_.settings, fit.pattern)) return;
    problem_.index.build(team_, problem_.survey);
    memory_.workspaces.once(team_, [&](FitWorkspace& scratch) SORTIE_LAMBDA {
      memory_.trials.store(0, fit);
      settle(problem_, memory_.trials[0], scratch, kRoughStep);
      memory_.rising[0] = true;
    });
    enter(Stage::kRefine);
  }

  /// Works through one anchor, round or wave. Returns true once the search is over.
  SORTIE_INLINE bool advance() {
    switch (progress_.stage) {
      case Stage::kBegin:
        begin();
        break;
      case Stage::kScan:
        scan_anchor(team_, problem_.survey, problem_.settings, memory_.scan, progress_.step);
        if (++progress_.step == problem_.survey.count) take_best_starts();
        break;
      case Stage::kRefine:
        if (!refine_trials(kNoFit)) choose_leaders();
        break;
      case Stage::kClimb:
        climb();
        break;
      case Stage::kPolish:
        polish();
        break;
      case Stage::kDone:
        break;
    }
    return progress_.stage == Stage::kDone;
  }

  /// The best leader, or null if there is no fit. The other leaders are its rivals.
  [[nodiscard]] SORTIE_INLINE const Fit* best() const {
    const Fit* best = nullptr;
    for (int leader = 0; leader < progress_.leaders; ++leader) {
      const Fit& fit = memory_.leaders[leader];
      if (best == nullptr || fit.log_likelihood > best->log_likelihood) best = &fit;
    }
    return best;
  }

 private:
  using Stage = FitProgress::Stage;
  static constexpr int kPerLeader = FitMemory::kTrialsPerLeader;
  static constexpr int kMostRounds = 24;  // A cap on the time; nearly all fits settle sooner.

  // A fit whose log-likelihood is this far below the best is given up: no move wins so much back.
  static constexpr double kHopeless = 20;

  [[nodiscard]] SORTIE_INLINE int climbing_moves() const {
    return kExtentMoves + only_if(problem_.survey.may_alternate(), kDirectionMoves);
  }

  SORTIE_INLINE void enter(Stage stage) {
    progress_.stage = stage;
    progress_.step = 0;
    progress_.round = 0;
  }

  SORTIE_STAGE void begin() {
    progress_.climbs = problem_.settings.climbs;
    if (problem_.survey.count < kLeastMines) return enter(Stage::kDone);
    problem_.index.build(team_, problem_.survey);
    begin_scan(team_, problem_.survey, problem_.settings, memory_.scan);
    enter(Stage::kScan);
  }

  SORTIE_STAGE void take_best_starts() {
    const int groups = ScanMemory::groups(problem_.settings);
    const ScoredStart* starts = memory_.scan.best;
    int taken = 0;
    team_.for_each_index(groups, [&](int group) SORTIE_LAMBDA {
      const double score = starts[group].score;
      int rank = 0;
      for (int other = 0; other < groups; ++other)
        rank += static_cast<int>(other < group ? starts[other].score >= score
                                               : starts[other].score > score);
      if (score == kNoFit || rank >= problem_.settings.refined) return;
      memory_.trials.reset(rank, starts[group].pattern, problem_.survey.count);
      memory_.rising[rank] = true;
      ++taken;
    });
    progress_.trials = team_.sum(taken);
    enter(Stage::kRefine);
  }

  /// Refines once more each trial that is still gaining. Returns false once none is.
  SORTIE_STAGE bool refine_trials(double hopeless) {
    int rising = 0;
    memory_.workspaces.for_each_task(
        team_, progress_.trials, [&](int trial, FitWorkspace& scratch) SORTIE_LAMBDA {
          if (!memory_.rising[trial]) return;
          Fit& fit = memory_.trials[trial];
          memory_.rising[trial] = refine(problem_, fit, scratch) && fit.log_likelihood > hopeless;
          rising += static_cast<int>(memory_.rising[trial]);
        });
    return team_.sum(rising) > 0 && ++progress_.round < kMostRounds;
  }

  /// The likeliest of some trials.
  [[nodiscard]] SORTIE_INLINE Fit& best_trial(int first, int count) const {
    int best = first;
    for (int trial = first + 1; trial < first + count; ++trial) {
      if (memory_.trials[trial].log_likelihood > memory_.trials[best].log_likelihood) best = trial;
    }
    return memory_.trials[best];
  }

  [[nodiscard]] SORTIE_INLINE bool repeats_a_leader(const Fit& fit, int leaders) const {
    for (int leader = 0; leader < leaders; ++leader) {
      if (fit.has_labels_of(memory_.leaders[leader])) return true;
    }
    return false;
  }

  SORTIE_STAGE void choose_leaders() {
    int leaders = 0;
    team_.once([&]() SORTIE_LAMBDA {
      for (int seen = 0; seen < progress_.trials && leaders < problem_.settings.climbed; ++seen) {
        Fit& fit = best_trial(0, progress_.trials);
        if (fit.exists() && !repeats_a_leader(fit, leaders)) memory_.leaders.store(leaders++, fit);
        fit.log_likelihood = kNoFit;
      }
    });
    progress_.leaders = team_.sum(leaders);
    progress_.trials = progress_.leaders * kPerLeader;
    if (progress_.leaders == 0) return enter(Stage::kDone);
    if (progress_.climbs == 0) return begin_polish();
    wake_leaders(climbing_moves());
    enter(Stage::kClimb);
  }

  /// Gives moves to the leaders that are neither hopeless nor copies of another.
  SORTIE_INLINE void wake_leaders(int moves) const {
    const double least = best()->log_likelihood - kHopeless;
    team_.for_each_index(progress_.leaders, [&](int leader) SORTIE_LAMBDA {
      const Fit& fit = memory_.leaders[leader];
      memory_.moves_left[leader] =
          fit.log_likelihood > least && !repeats_a_leader(fit, leader) ? moves : 0;
    });
  }

  /// Each leader that has moves left tries the next of them, as `move(trial, workspace, number)` on
  /// a copy of itself. That returns whether the trial is worth refining.
  template <class Move>
  SORTIE_INLINE void try_moves(const Move& move) const {
    memory_.workspaces.for_each_task(
        team_, progress_.trials, [&](int trial, FitWorkspace& scratch) SORTIE_LAMBDA {
          const int leader = trial / kPerLeader;
          const int number = trial % kPerLeader;
          memory_.trials[trial].log_likelihood = kNoFit;
          memory_.rising[trial] = false;
          if (number >= memory_.moves_left[leader]) return;
          memory_.trials.store(trial, memory_.leaders[leader]);
          memory_.rising[trial] = move(memory_.trials[trial], scratch, number);
        });
  }

  /// Each leader takes its best trial if that gains, and then has all `moves` to try again. False
  /// once no leader has moves left.
  [[nodiscard]] SORTIE_INLINE bool adopt_trials(int moves) const {
    int awake = 0;
    team_.for_each_index(progress_.leaders, [&](int leader) SORTIE_LAMBDA {
      const Fit& trial = best_trial(leader * kPerLeader, kPerLeader);
      const bool gains = trial.log_likelihood > memory_.leaders[leader].log_likelihood + kLeastGain;
      if (gains) memory_.leaders.store(leader, trial);
      std::int32_t& left = memory_.moves_left[leader];
      left = gains ? moves : max(left - kPerLeader, 0);
      awake += static_cast<int>(left > 0);
    });
    return team_.sum(awake) > 0;
  }

  SORTIE_STAGE void try_extents() {
    try_moves([&](Fit& trial, FitWorkspace& scratch, int move) SORTIE_LAMBDA {
      const double before = trial.log_likelihood;
      move_extent(problem_, trial, scratch, move);
      return trial.log_likelihood > before - kHopeless;
    });
  }

  SORTIE_INLINE void climb() {
    if (progress_.round == 0) try_extents();
    if (refine_trials(best()->log_likelihood - kHopeless)) return;
    progress_.round = 0;
    if (!adopt_trials(climbing_moves()) || ++progress_.step == progress_.climbs) begin_polish();
  }

  SORTIE_INLINE void begin_polish() {
    wake_leaders(problem_.survey.count);
    enter(Stage::kPolish);
  }

  SORTIE_STAGE void polish() {
    const int points = problem_.survey.count;
    const int first = progress_.step++ * kPerLeader;
    if (first < problem_.settings.polish_sweeps * points) {
      try_moves([&](Fit& trial, FitWorkspace& scratch, int number) SORTIE_LAMBDA {
        const int point = (first + number) % points;
        if (trial.labels[point].is_mine()) challenge_label(problem_, trial, scratch, point);
        return false;
      });
      if (adopt_trials(points)) return;
    }
    finish();
  }

  /// Solves each leader to the fine tolerance. One that would then leave the admitted range keeps
  /// its rough pattern.
  SORTIE_STAGE void finish() {
    memory_.workspaces.for_each_task(
        team_, progress_.leaders, [&](int leader, FitWorkspace& scratch) SORTIE_LAMBDA {
          Fit draft = scratch.draft_of(memory_.leaders[leader]);
          settle(problem_, draft, scratch, kFineStep);
          draft.pattern.heading = math::wrapped(draft.pattern.heading, 2 * math::kPi);
          if (draft.exists()) memory_.leaders.store(leader, draft);
        });
    enter(Stage::kDone);
  }

  const Team& team_;
  Problem problem_;
  const FitMemory& memory_;
  FitProgress& progress_;
};

}  // namespace sortie::minefield
