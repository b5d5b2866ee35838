#pragma once

// The mode-directing search for the likeliest pattern and labels:
//
//   scan     scores the starts, on lanes
//   refine   the best starts, of which the best distinct results become the leaders
//   climb    each leader, over where its rows begin and end
//   polish   each leader's labels
//
// The last three work in waves of trials, as drafts. The trials do not depend on the team, so
// neither does the result. All of it is in single precision, but for the leaders' last solution.

#include <cstdint>

#include "kernels/missions/minefield/model/fit_pool.hpp"
#include "kernels/missions/minefield/optimizer/moves.hpp"
#include "kernels/missions/minefield/optimizer/scan.hpp"

namespace sortie::minefield {

struct FitMemory {
  static constexpr int kTrialsPerLeader = kMostDrafts;
  static_assert(kExtentMoves + kDirectionMoves <= kTrialsPerLeader);

  SORTIE_INLINE FitMemory(Arena& arena, const Capacity& capacity)
      : scan(arena, capacity),
        drafts(arena, capacity),
        labelling(arena, capacity),
        phasing(arena, capacity),
        leaders(arena, capacity.settings.climbed, capacity.points),
        trials(arena, most_trials(capacity.settings), capacity.points),
        moves_left(arena.take<std::int32_t>(capacity.settings.climbed)),
        rising(arena.take<bool>(most_trials(capacity.settings))) {}

  SORTIE_INLINE static int most_trials(const FitSettings& settings) {
    return max(settings.refined, settings.climbed * kTrialsPerLeader);
  }

  [[nodiscard]] SORTIE_INLINE Problem problem(const FitSettings& settings) const {
    return {.settings = settings, .drafts = drafts, .labelling = labelling, .phasing = phasing};
  }

  ScanMemory scan;
  Drafts drafts;
  LabellingMemory labelling;
  PhasingMemory phasing;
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
        survey_(survey),
        problem_(memory.problem(settings)),
        drafts_(memory.drafts),
        memory_(memory),
        progress_(progress) {}

  /// Skips the scan, and searches for the best fit near a given one, such as the truth.
  SORTIE_INLINE void start_from(const Fit& fit, int climbs) {
    progress_ = {
        .stage = Stage::kDone, .climbs = climbs, .trials = 1, .leaders = 0, .step = 0, .round = 0};
    if (survey_.count < kLeastMines || !admits(problem_.settings, fit.pattern)) return;
    drafts_.rough.build(team_, survey_);
    settle(team_, problem_, draft_alone(team_, drafts_, fit, survey_));
    team_.once([&]() SORTIE_LAMBDA {
      memory_.trials.store(0, drafts_[0].fit);
      memory_.rising[0] = true;
    });
    enter(Stage::kRefine);
  }

  /// Works through one round or wave. Returns true once the search is over.
  SORTIE_INLINE bool advance() {
    switch (progress_.stage) {
      case Stage::kBegin:
        begin();
        break;
      case Stage::kScan:
        scan_anchors(team_, survey_, problem_.settings, drafts_.rough, memory_.scan);
        if (++progress_.step == anchors_per_heading(survey_, problem_.settings)) take_best_starts();
        break;
      case Stage::kRefine:
        if (!refine_trials(best_trial(0, progress_.trials).log_likelihood - kHopeless,
                           kRoundsToCatchUp))
          choose_leaders();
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
  static constexpr int kMostRounds = 24;  // A cap on the time; nearly all fits settle sooner.

  // A fit whose log-likelihood is this far below the best is given up: no move wins so much back.
  static constexpr double kHopeless = 20;
  // A start spreads over a large field in several rounds, so one that is behind gets so many.
  static constexpr int kRoundsToCatchUp = 4;

  [[nodiscard]] SORTIE_INLINE int climbing_moves() const {
    return kExtentMoves + only_if(survey_.may_alternate(), kDirectionMoves);
  }

  [[nodiscard]] SORTIE_INLINE int per_leader() const {
    return progress_.trials / progress_.leaders;
  }

  SORTIE_INLINE void enter(Stage stage) {
    progress_.stage = stage;
    progress_.step = 0;
    progress_.round = 0;
  }

  SORTIE_INLINE void begin() {
    progress_.climbs = problem_.settings.climbs;
    if (survey_.count < kLeastMines) return enter(Stage::kDone);
    drafts_.rough.build(team_, survey_);
    begin_scan(team_, survey_, problem_.settings, memory_.scan);
    enter(Stage::kScan);
  }

  SORTIE_INLINE void take_best_starts() {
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
      memory_.trials.reset(rank, starts[group].pattern, survey_.count);
      memory_.rising[rank] = true;
      ++taken;
    });
    progress_.trials = team_.sum(taken);
    enter(Stage::kRefine);
  }

  /// Refines once more each trial that is still gaining. A trial is given up if it would still be
  /// `hopeless` after so many `rounds` more at its latest pace. Returns false once none is left.
  SORTIE_INLINE bool refine_trials(double hopeless, int rounds) {
    bool any_rises = false;
    PerIndex<Team, double> before;
    in_batches(
        team_, progress_.trials,
        [&](int number, int trial) SORTIE_LAMBDA {
          if (!memory_.rising[trial]) return false;
          memory_.rising[trial] = false;
          before[number] = drafts_.begin(number, memory_.trials[trial], survey_).fit.log_likelihood;
          return true;
        },
        [&](DraftSet set, int first) SORTIE_LAMBDA {
          const DraftSet gained = refine(team_, problem_, set, &memory_.trials[first]);
          any_rises |= drafts_.where(team_, gained, [&](const Draft& draft) SORTIE_LAMBDA {
            const double now = draft.fit.log_likelihood;
            return memory_.rising[first + draft.number] =
                       now + rounds * (now - before[draft.number]) > hopeless;
          }) != 0;
        });
    return any_rises && ++progress_.round < kMostRounds;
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

  SORTIE_INLINE void choose_leaders() {
    int leaders = 0;
    team_.once([&]() SORTIE_LAMBDA {
      for (int seen = 0; seen < progress_.trials && leaders < problem_.settings.climbed; ++seen) {
        Fit& fit = best_trial(0, progress_.trials);
        if (fit.exists() && !repeats_a_leader(fit, leaders)) memory_.leaders.store(leaders++, fit);
        fit.log_likelihood = kNoFit;
      }
    });
    progress_.leaders = team_.sum(leaders);
    if (progress_.leaders == 0) return enter(Stage::kDone);
    if (progress_.climbs == 0) return begin_polish();
    wake_leaders(climbing_moves(), climbing_moves());
    enter(Stage::kClimb);
  }

  /// Gives moves to the leaders that are neither hopeless nor copies of another. Each will try
  /// `per_wave` of them at a time.
  SORTIE_INLINE void wake_leaders(int moves, int per_wave) const {
    progress_.trials = progress_.leaders * per_wave;
    const double least = best()->log_likelihood - kHopeless;
    team_.for_each_index(progress_.leaders, [&](int leader) SORTIE_LAMBDA {
      const Fit& fit = memory_.leaders[leader];
      memory_.moves_left[leader] =
          fit.log_likelihood > least && !repeats_a_leader(fit, leader) ? moves : 0;
    });
  }

  /// Each leader that has moves left tries the next of them. `move(draft, number)` begins one on a
  /// copy of the leader, and says whether it can be made. `complete(drafts)` then completes them.
  /// Those that end less than `margin` below their leader become its trials.
  template <class Move, class Complete>
  SORTIE_INLINE void try_moves(const Move& move, const Complete& complete, double margin) const {
    const int each = per_leader();
    in_batches(
        team_, progress_.trials,
        [&](int number, int trial) SORTIE_LAMBDA {
          memory_.trials[trial].log_likelihood = kNoFit;
          memory_.rising[trial] = false;
          return trial % each < memory_.moves_left[trial / each] &&
                 move(drafts_.begin(number, memory_.leaders[trial / each], survey_), trial % each);
        },
        [&](DraftSet set, int first) SORTIE_LAMBDA {
          complete(set);
          drafts_.for_each(team_, set, [&](const Draft& draft) SORTIE_LAMBDA {
            const int trial = first + draft.number;
            if (draft.fit.log_likelihood <= memory_.leaders[trial / each].log_likelihood - margin)
              return;
            memory_.trials.store(trial, draft.fit);
            memory_.rising[trial] = true;
          });
        });
  }

  /// Each leader takes its best trial if that gains, and then has all `moves` to try again. False
  /// once no leader has moves left.
  [[nodiscard]] SORTIE_INLINE bool adopt_trials(int moves) const {
    int awake = 0;
    team_.for_each_index(progress_.leaders, [&](int leader) SORTIE_LAMBDA {
      const Fit& trial = best_trial(leader * per_leader(), per_leader());
      const bool gains = trial.log_likelihood > memory_.leaders[leader].log_likelihood + kLeastGain;
      if (gains) memory_.leaders.store(leader, trial);
      std::int32_t& left = memory_.moves_left[leader];
      left = gains ? moves : max(left - per_leader(), 0);
      awake += static_cast<int>(left > 0);
    });
    return team_.sum(awake) > 0;
  }

  SORTIE_INLINE void try_extents() {
    try_moves([&](Draft& draft, int move)
                  SORTIE_LAMBDA { return move_extent(problem_.settings, draft.fit, move); },
              [&](DraftSet set) SORTIE_LAMBDA { settle(team_, problem_, set); }, kHopeless);
  }

  SORTIE_INLINE void climb() {
    if (progress_.round == 0) try_extents();
    if (refine_trials(best()->log_likelihood - kHopeless, 0)) return;
    progress_.round = 0;
    if (!adopt_trials(climbing_moves()) || ++progress_.step == progress_.climbs) begin_polish();
  }

  SORTIE_INLINE void begin_polish() {
    wake_leaders(survey_.count, FitMemory::kTrialsPerLeader);
    enter(Stage::kPolish);
  }

  SORTIE_INLINE void polish() {
    const int points = survey_.count;
    const int first = progress_.step++ * per_leader();
    if (first < problem_.settings.polish_sweeps * points) {
      try_moves(
          [&](const Draft& draft, int number) SORTIE_LAMBDA {
            const int point = (first + number) % points;
            return draft.fit.labels[point].is_mine() && ban_label(problem_, draft, point);
          },
          [&](DraftSet set) SORTIE_LAMBDA { label_without_banned(team_, problem_, set); }, 0);
      if (adopt_trials(points)) return;
    }
    finish();
  }

  /// Solves each leader in double precision. One that would then leave the admitted range keeps its
  /// rough pattern.
  SORTIE_INLINE void finish() {
    in_batches(
        team_, progress_.leaders,
        [&](int number, int leader) SORTIE_LAMBDA {
          drafts_.begin(number, memory_.leaders[leader], survey_);
          return true;
        },
        [&](DraftSet set, int first) SORTIE_LAMBDA {
          settle<double>(team_, problem_, set, kFineStep);
          drafts_.for_each(team_, set, [&](Draft& draft) SORTIE_LAMBDA {
            Pattern& pattern = draft.fit.pattern;
            pattern.heading = math::wrapped(pattern.heading, 2 * math::kPi);
            if (draft.fit.exists()) memory_.leaders.store(first + draft.number, draft.fit);
          });
        });
    enter(Stage::kDone);
  }

  const Team& team_;
  const Survey& survey_;
  Problem problem_;
  const Drafts& drafts_;
  const FitMemory& memory_;
  FitProgress& progress_;
};

// Each search is compiled once, wherever it is used.

template <LaneTeam Team>
SORTIE_OUTLINED void start_from(Fitter<Team> fitter, const Fit& fit, int climbs) {
  fitter.start_from(fit, climbs);
}

template <LaneTeam Team>
SORTIE_OUTLINED bool advance_fit(Fitter<Team> fitter) {
  return fitter.advance();
}

}  // namespace sortie::minefield
