#pragma once

// The search when nothing but the points is known:
//
//   search      runs once for each guess at the noise, and its best fits become candidates
//   reestimate  each candidate estimates its own noise, p and λ, and labels again
//   climb       improves the best few, each under its own estimates
//   judge       ranks them by their evidence

#include "kernels/missions/minefield/optimizer/fitter.hpp"
#include "kernels/missions/minefield/selection/blind_problem.hpp"
#include "kernels/missions/minefield/selection/tuning.hpp"
#include "kernels/missions/minefield/selection/verdict.hpp"

namespace sortie::minefield {

struct BlindMemory {
  static constexpr int kGuesses = 3;
  static constexpr int kLeaders = 4;
  static constexpr int kCandidates = 2 * kGuesses * kLeaders;
  static_assert(kCandidates <= kMostDrafts);

  struct Candidate {
    Survey survey;
    double score;
    bool extended, climbed;
  };

  SORTIE_INLINE BlindMemory(Arena& arena, int most_points)
      : problem(arena.take<BlindProblem>(1)),
        searching(arena.take<Survey>(1)),
        hull(arena.take<Edge>(2 * most_hull_edges(most_points))),
        candidates(arena.take<Candidate>(kCandidates)),
        fits(arena, kCandidates, most_points),
        finding(arena.take<Finding>(1)),
        rival_fits(arena, kRivals, most_points) {}

  BlindProblem* problem;
  Survey* searching;  // The survey that the fitter is working under.
  Edge* hull;
  Candidate* candidates;
  FitPool fits;
  Finding* finding;
  FitPool rival_fits;
};

/// A view of one blind search, made anew for each slice of it.
template <LaneTeam Team>
class BlindFitter {
 public:
  SORTIE_INLINE BlindFitter(const Team& team, const FitMemory& fit_memory,
                            const BlindMemory& memory, BlindProgress& progress)
      : team_(team),
        fit_memory_(fit_memory),
        drafts_(fit_memory.drafts),
        memory_(memory),
        problem_(*memory.problem),
        progress_(progress),
        fitter_(team, *memory.searching, problem_.settings, fit_memory, progress.fit) {}

  SORTIE_INLINE void begin(const Knowledge& known, const Vec* points, int count,
                           const FitSettings& limits) {
    progress_ = {};
    team_.once([&]() SORTIE_LAMBDA { *memory_.finding = {}; });
    const double scale = count < kLeastMines
                             ? 0
                             : typical_distance(team_, points, count, fit_memory_.scan.by_distance);
    if (scale == 0) return enter(Stage::kDone);
    team_.once([&]() SORTIE_LAMBDA {
      *memory_.problem = pose(known, points, count, scale, limits, memory_.hull);
    });
    team_.for_each_index(
        kCandidates, [&](int index) SORTIE_LAMBDA { memory_.candidates[index].score = kNoFit; });
    begin_search();
  }

  /// True once the finding is written.
  SORTIE_INLINE bool advance() {
    if (progress_.stage == Stage::kReestimate) {
      reestimate();
    } else if (progress_.stage == Stage::kJudge) {
      judge();
    } else if (progress_.stage != Stage::kDone && advance_fit(fitter_)) {
      progress_.stage == Stage::kSearch ? end_search() : end_climb();
    }
    return progress_.stage == Stage::kDone;
  }

 private:
  using Stage = BlindProgress::Stage;
  using Candidate = BlindMemory::Candidate;
  static constexpr int kCandidates = BlindMemory::kCandidates;

  SORTIE_INLINE void enter(Stage stage) {
    progress_.stage = stage;
    progress_.step = 0;
  }

  /// Begins the search for tight rows, for rough ones, or for ones that start anywhere.
  SORTIE_INLINE void begin_search() {
    const std::array<double, BlindMemory::kGuesses> sizes{
        tuning::kTightPlacement, tuning::kRoughPlacement, tuning::kLoosePlacement};
    const double size = sizes[progress_.step];
    const double d = problem_.scale;
    const Noise noise{.step = tuning::kStepPerPlacement * size * d,
                      .turn = tuning::kTurnPerPlacement * size,
                      .placement = size * d,
                      .start = tuning::kStartNoise * d,
                      .heading = tuning::kHeadingNoise,
                      .gap = tuning::kGapNoise * d,
                      .slip = tuning::kSlipNoise * d};
    team_.once([&]() SORTIE_LAMBDA {
      *memory_.searching = problem_.survey_with(noise, progress_.step == 2);
    });
    progress_.fit = {};
  }

  /// Each leader is a candidate twice: in the paper's model, and in the extended one.
  SORTIE_INLINE void end_search() {
    team_.for_each_index(2 * progress_.fit.leaders, [&](int twin) SORTIE_LAMBDA {
      const int index = 2 * BlindMemory::kLeaders * progress_.step + twin;
      const bool extended = twin % 2 == 1;
      memory_.fits.store(index, fit_memory_.leaders[twin / 2]);
      memory_.candidates[index] = {
          .survey = problem_.survey_with(memory_.searching->noise, extended),
          .score = 0,
          .extended = extended,
          .climbed = false};
    });
    if (++progress_.step < BlindMemory::kGuesses) return begin_search();
    prune();
    enter(Stage::kReestimate);
  }

  [[nodiscard]] SORTIE_INLINE Problem search_problem() const {
    return fit_memory_.problem(problem_.settings);
  }

  /// Gives each of some candidates the draft of its own number.
  SORTIE_INLINE void begin_drafts(DraftSet set) const {
    Drafts::numbers_where(team_, set, [&](int index) SORTIE_LAMBDA {
      drafts_.begin(index, memory_.fits[index], memory_.candidates[index].survey);
      return false;
    });
  }

  [[nodiscard]] SORTIE_INLINE DraftSet settled(DraftSet set) const {
    settle(team_, search_problem(), set);
    return drafts_.where(team_, set,
                         [](const Draft& draft) SORTIE_LAMBDA { return draft.fit.exists(); });
  }

  /// Estimates all that is not known of some candidates, and scores the results.
  SORTIE_INLINE void score_candidates(DraftSet set) const {
    begin_drafts(set);
    drafts_.for_each(team_, set, [&](const Draft& draft) SORTIE_LAMBDA {
      memory_.candidates[draft.number].score = kNoFit;
    });
    set = settled(set);
    estimate_noise(team_, drafts_, set, problem_.known, problem_.scale,
                   tuning::kNoiseRoundsToScore);
    with_likelihoods<float>(team_, drafts_, set,
                            [&](Draft& draft, const Likelihoods& terms) SORTIE_LAMBDA {
                              estimate_detection(draft, terms, problem_.known);
                            });
    with_evidence(
        team_, drafts_, settled(set), [&](const Draft& draft, double evidence) SORTIE_LAMBDA {
          Candidate& candidate = memory_.candidates[draft.number];
          memory_.fits[draft.number].assign(draft.fit);
          candidate.survey = draft.survey;
          candidate.score =
              evidence - only_if(candidate.extended, price_of_extending(draft.survey.noise));
        });
  }

  /// The extended model pays its prior log-odds, and half the log of Occam's factor for its further
  /// noise terms.
  [[nodiscard]] SORTIE_INLINE double price_of_extending(const Noise& noise) const {
    double share = 1;
    for (int term = Noise::kPlainTerms; term < Noise::kTerms; ++term) {
      if (problem_.known.noise[term] == kUnknown)
        share *= noise[term] / largest_noise(problem_.scale)[term];
    }
    return tuning::kLogOddsAgainstExtended - math::log(share) / 2;
  }

  /// The index of the best candidate that passes `test`, or -1 if none does.
  template <class Test>
  [[nodiscard]] SORTIE_INLINE int best_candidate(const Test& test) const {
    int best = -1;
    double top = kNoFit;
    for (int index = 0; index < kCandidates; ++index) {
      if (!(memory_.candidates[index].score > top) || !test(memory_.candidates[index])) continue;
      best = index;
      top = memory_.candidates[index].score;
    }
    return best;
  }
  [[nodiscard]] SORTIE_INLINE int best_candidate() const {
    return best_candidate([](const Candidate&) SORTIE_LAMBDA { return true; });
  }

  /// Drops the candidates that repeat a better one's labels, or are too far behind to catch up.
  SORTIE_INLINE void prune() const {
    team_.once([&]() SORTIE_LAMBDA {
      const double top = memory_.candidates[max(best_candidate(), 0)].score;
      for (int index = 0; index < kCandidates; ++index) {
        Candidate& candidate = memory_.candidates[index];
        if (candidate.score < top - tuning::kPruneMargin - ::fabs(top) / tuning::kPruneDivisor)
          candidate.score = kNoFit;
        for (int other = 0; other < kCandidates && candidate.score > kNoFit; ++other) {
          const Candidate& rival = memory_.candidates[other];
          if (other != index && rival.score >= candidate.score &&
              rival.extended == candidate.extended &&
              memory_.fits[other].has_labels_of(memory_.fits[index]))
            candidate.score = kNoFit;
        }
      }
    });
  }

  /// From the second round on, the candidates are refined first. From the third, only those that
  /// gain are scored again.
  SORTIE_INLINE void reestimate() {
    DraftSet set = Drafts::numbers_where(
        team_, first_drafts(kCandidates),
        [&](int index) SORTIE_LAMBDA { return memory_.candidates[index].score != kNoFit; });
    if (progress_.step > 0) {
      begin_drafts(set);
      const DraftSet gained = refine(team_, search_problem(), set, &memory_.fits[0]);
      if (progress_.step > 1) set = gained;
    }
    score_candidates(set);
    prune();
    if (++progress_.step <= tuning::kReestimationRounds) return;
    enter(Stage::kClimb);
    begin_climb();
  }

  SORTIE_INLINE void begin_climb() {
    progress_.climber =
        best_candidate([](const Candidate& candidate) SORTIE_LAMBDA { return !candidate.climbed; });
    if (progress_.climber < 0 || progress_.step++ == tuning::kClimbedCandidates)
      return enter(Stage::kJudge);
    team_.once([&]() SORTIE_LAMBDA {
      memory_.candidates[progress_.climber].climbed = true;
      Survey& survey = *memory_.searching = memory_.candidates[progress_.climber].survey;
      if (survey.may_alternate() &&
          occupied(memory_.fits[progress_.climber]).columns >= tuning::kLeastColumnsForCredit)
        survey.prior.log_odds_of_alternating += tuning::kCreditForAlternating;
    });
    start_from(fitter_, memory_.fits[progress_.climber],
               problem_.survey.count > tuning::kManyPoints ? tuning::kClimbsWithManyPoints
                                                           : tuning::kClimbs);
  }

  SORTIE_INLINE void end_climb() {
    if (const Fit* fit = fitter_.best()) {
      team_.once([&]() SORTIE_LAMBDA { memory_.fits.store(progress_.climber, *fit); });
      score_candidates(DraftSet{1} << progress_.climber);
    }
    prune();
    begin_climb();
  }

  /// Their patterns are from the search, until this solves them in double precision.
  SORTIE_INLINE void solve_rivals(Finding& finding) const {
    team_.for_each_index(finding.count, [&](int place) SORTIE_LAMBDA {
      const Rival& rival = finding.rivals[place];
      drafts_.begin(place, memory_.rival_fits[place],
                    problem_.survey_of(rival, rival.noise, rival.extended));
    });
    const DraftSet solved =
        solve_patterns<double>(team_, drafts_, first_drafts(finding.count), kFineStep);
    drafts_.for_each(team_, solved, [&](const Draft& draft) SORTIE_LAMBDA {
      finding.rivals[draft.number].pattern = memory_.rival_fits[draft.number].pattern =
          draft.fit.pattern;
    });
  }

  SORTIE_INLINE void judge() {
    Finding& finding = *memory_.finding;
    team_.once([&]() SORTIE_LAMBDA { rank(finding); });
    solve_rivals(finding);
    const DraftSet rivals = first_drafts(finding.count);
    const DraftSet mapped = Drafts::numbers_where(team_, rivals, [&](int place) SORTIE_LAMBDA {
      const Rival& rival = finding.rivals[place];
      drafts_.begin(place, memory_.rival_fits[place], problem_.survey_of(rival, rival.noise, true));
      return rival.weight > 0;
    });
    estimate_noise(team_, drafts_, mapped, problem_.known, problem_.scale,
                   tuning::kNoiseRoundsToMap);
    lay_out(team_, drafts_, rivals);
    with_normal_equations(
        team_, drafts_, rivals, [&](Draft& draft, const NormalEquations& equations) SORTIE_LAMBDA {
          Rival& rival = finding.rivals[draft.number];
          rival.straightness = chance_of_no_turn(draft, equations);
          for (int term = 0; term < Noise::kTerms; ++term)
            rival.map_noise[term] = (term < Noise::kPlainTerms ? tuning::kNoiseMargin
                                                               : tuning::kNoiseMarginAcrossRows) *
                                    draft.survey.noise[term];
        });
    enter(Stage::kDone);
  }

  /// Lists the candidates as rivals, best first, and gives the verdict. A candidate that has a
  /// better one's labels in the other model is left out.
  SORTIE_INLINE void rank(Finding& finding) const {
    bool contested = false;
    bool reversible = false;
    double total = 0;
    for (int index = best_candidate(); index >= 0; index = best_candidate()) {
      Candidate& candidate = memory_.candidates[index];
      const Fit& fit = memory_.fits[index];
      const double score = candidate.score;
      candidate.score = kNoFit;
      const double deficit = finding.count == 0 ? 0 : finding.rivals[0].score - score;
      if (finding.count > 0 && deficit < tuning::kClearLead) {
        contested = contested || !is_same_lattice(memory_.rival_fits[0], fit);
        reversible = reversible || !is_same_direction(finding.rivals[0].pattern, fit.pattern);
      }
      bool is_new = finding.count < kRivals;
      for (int place = 0; place < finding.count; ++place)
        is_new = is_new && !fit.has_labels_of(memory_.rival_fits[place]);
      if (!is_new) continue;
      const double weight =
          deficit < tuning::kMaxDeficit ? math::exp(-deficit / tuning::kTempering) : 0;
      total += weight;
      memory_.rival_fits.store(finding.count, fit);
      finding.rivals[finding.count++] = {
          .pattern = fit.pattern,
          .noise = candidate.survey.noise,
          .map_noise = {},
          .detection_probability = candidate.survey.detection_probability,
          .clutter_density = candidate.survey.clutter_density,
          .score = score,
          .weight = weight,
          .straightness = 0,
          .mines = occupied(fit).mines,
          .extended = candidate.extended};
    }
    finding.direction_is_known = !reversible;
    for (int place = 0; place < finding.count; ++place) finding.rivals[place].weight /= total;
    if (finding.count > 0)
      finding.verdict = verdict_on(finding.rivals[0], problem_.survey.count, contested);
  }

  const Team& team_;
  const FitMemory& fit_memory_;
  const Drafts& drafts_;
  const BlindMemory& memory_;
  const BlindProblem& problem_;
  BlindProgress& progress_;
  Fitter<Team> fitter_;
};

template <LaneTeam Team>
SORTIE_OUTLINED void begin_blind(const Team& team, const FitMemory& fit_memory,
                                 const BlindMemory& memory, BlindProgress& progress,
                                 const Knowledge& known, const Vec* points, int count,
                                 const FitSettings& limits) {
  BlindFitter<Team>(team, fit_memory, memory, progress).begin(known, points, count, limits);
}

template <LaneTeam Team>
SORTIE_INLINE bool advance_blind(const Team& team, const FitMemory& fit_memory,
                                 const BlindMemory& memory, BlindProgress& progress) {
  return BlindFitter<Team>(team, fit_memory, memory, progress).advance();
}

}  // namespace sortie::minefield
