#pragma once

// The search when nothing but the points is known:
//
//   search   once for each guess at the noise. Its leaders become candidates
//   reestimate   each candidate estimates its own noise, p and λ, and labels again
//   climb    the best few, each under its own estimates
//   judge    ranks them by their evidence

#include "kernels/missions/minefield/optimizer/fitter.hpp"
#include "kernels/missions/minefield/selection/blind_problem.hpp"
#include "kernels/missions/minefield/selection/verdict.hpp"

namespace sortie::minefield {

struct BlindMemory {
  static constexpr int kGuesses = 3;
  static constexpr int kLeaders = 4;
  static constexpr int kCandidates = 2 * kGuesses * kLeaders;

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
  Survey* searching;  // What the fitter is told.
  Edge* hull;
  Candidate* candidates;
  FitPool fits;
  Finding* finding;
  FitPool rival_fits;
};

/// A view of one blind search, made anew for each slice of it.
template <class Team>
class BlindFitter {
 public:
  SORTIE_INLINE BlindFitter(const Team& team, const FitMemory& fit_memory,
                            const BlindMemory& memory, BlindProgress& progress)
      : team_(team),
        fit_memory_(fit_memory),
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
    } else if (progress_.stage != Stage::kDone && fitter_.advance()) {
      progress_.stage == Stage::kSearch ? end_search() : end_climb();
    }
    return progress_.stage == Stage::kDone;
  }

 private:
  using Stage = BlindProgress::Stage;
  using Candidate = BlindMemory::Candidate;
  static constexpr int kCandidates = BlindMemory::kCandidates;
  static constexpr int kReestimationRounds = 3;
  static constexpr int kClimbers = 4;
  // Real rows stray from any model. So the ellipses allow for more noise than was seen, and the map
  // takes a rival's deficit as this many times smaller.
  static constexpr double kMargin = 1.15;
  static constexpr double kMarginAcrossRows = 1.4;
  static constexpr double kTempering = 4;

  SORTIE_INLINE void enter(Stage stage) {
    progress_.stage = stage;
    progress_.step = 0;
  }

  /// Tight rows, rough ones, and rough ones that start anywhere.
  SORTIE_STAGE void begin_search() {
    const std::array<double, BlindMemory::kGuesses> sizes{0.04, 0.1, 0.06};
    const double size = sizes[progress_.step];
    const double d = problem_.scale;
    const Noise noise{.step = 0.7 * size * d,
                      .turn = 0.3 * size,
                      .placement = size * d,
                      .start = 0.3 * d,
                      .heading = 0.02,
                      .gap = 0.1 * d,
                      .slip = 0.02 * d};
    team_.once([&]() SORTIE_LAMBDA {
      *memory_.searching = problem_.survey_with(noise, progress_.step == 2);
    });
    progress_.fit = {};
  }

  /// Each leader is a candidate twice: in the paper's model, and in the extended one.
  SORTIE_STAGE void end_search() {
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

  [[nodiscard]] SORTIE_INLINE Problem problem_of(const Candidate& candidate) const {
    return {.survey = candidate.survey, .settings = problem_.settings, .index = fit_memory_.index};
  }

  /// Estimates all that is not known, and scores the result.
  SORTIE_STAGE void score_candidate(int index, FitWorkspace& scratch) const {
    Candidate& candidate = memory_.candidates[index];
    Fit& fit = memory_.fits[index];
    candidate.score = kNoFit;
    settle(problem_of(candidate), fit, scratch, kRoughStep);
    if (!fit.exists()) return;
    estimate_noise(candidate.survey, fit, scratch, problem_.known, problem_.scale, 3);
    estimate_detection(candidate.survey, fit, scratch, problem_.known);
    settle(problem_of(candidate), fit, scratch, kRoughStep);
    if (fit.exists())
      candidate.score = evidence(candidate.survey, fit, scratch) -
                        only_if(candidate.extended, price_of_extending(candidate.survey.noise));
  }

  /// Odds of 7 to 1 against, and half of Occam's factor for the further terms of noise.
  [[nodiscard]] SORTIE_INLINE double price_of_extending(const Noise& noise) const {
    double share = 1;
    for (int term = Noise::kPlainTerms; term < Noise::kTerms; ++term) {
      if (problem_.known.noise[term] == kUnknown)
        share *= noise[term] / largest_noise(problem_.scale)[term];
    }
    return 2 - math::log(share) / 2;
  }

  /// The best that passes `test`, or -1.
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

  /// Those that copy a better one, and those too far behind to catch up.
  SORTIE_STAGE void prune() const {
    team_.once([&]() SORTIE_LAMBDA {
      const double top = memory_.candidates[max(best_candidate(), 0)].score;
      for (int index = 0; index < kCandidates; ++index) {
        Candidate& candidate = memory_.candidates[index];
        if (candidate.score < top - 25 - ::fabs(top) / 5) candidate.score = kNoFit;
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

  /// After the first round, it refines the candidate.
  SORTIE_STAGE bool needs_scoring(int index, FitWorkspace& scratch) const {
    const Candidate& candidate = memory_.candidates[index];
    return candidate.score != kNoFit &&
           (progress_.step == 0 || refine(problem_of(candidate), memory_.fits[index], scratch) ||
            progress_.step == 1);
  }

  SORTIE_STAGE void reestimate() {
    fit_memory_.workspaces.for_each_task(team_, kCandidates,
                                         [&](int index, FitWorkspace& scratch) SORTIE_LAMBDA {
                                           if (needs_scoring(index, scratch))
                                             score_candidate(index, scratch);
                                         });
    prune();
    if (++progress_.step <= kReestimationRounds) return;
    enter(Stage::kClimb);
    begin_climb();
  }

  SORTIE_STAGE void begin_climb() {
    progress_.climber =
        best_candidate([](const Candidate& candidate) SORTIE_LAMBDA { return !candidate.climbed; });
    if (progress_.climber < 0 || progress_.step++ == kClimbers) return enter(Stage::kJudge);
    team_.once([&]() SORTIE_LAMBDA {
      memory_.candidates[progress_.climber].climbed = true;
      *memory_.searching = memory_.candidates[progress_.climber].survey;
    });
    fitter_.start_from(memory_.fits[progress_.climber], problem_.survey.count > 300 ? 1 : 4);
  }

  SORTIE_STAGE void end_climb() {
    if (const Fit* fit = fitter_.best()) {
      fit_memory_.workspaces.once(team_, [&](FitWorkspace& scratch) SORTIE_LAMBDA {
        memory_.fits.store(progress_.climber, *fit);
        score_candidate(progress_.climber, scratch);
      });
    }
    prune();
    begin_climb();
  }

  SORTIE_STAGE void judge() {
    Finding& finding = *memory_.finding;
    team_.once([&]() SORTIE_LAMBDA { rank(finding); });
    fit_memory_.workspaces.for_each_task(
        team_, finding.count, [&](int place, FitWorkspace& scratch) SORTIE_LAMBDA {
          Rival& rival = finding.rivals[place];
          Survey survey = problem_.survey_of(rival, rival.noise, true);
          estimate_noise(survey, memory_.rival_fits[place], scratch, problem_.known, problem_.scale,
                         rival.weight > 0 ? 12 : 0);
          rival.straightness = chance_of_no_turn(survey, rival.pattern, scratch);
          for (int term = 0; term < Noise::kTerms; ++term)
            rival.map_noise[term] =
                (term < Noise::kPlainTerms ? kMargin : kMarginAcrossRows) * survey.noise[term];
        });
    enter(Stage::kDone);
  }

  /// The same labels in the other model are no rival.
  SORTIE_STAGE void rank(Finding& finding) const {
    bool contested = false;
    bool reversible = false;
    double total = 0;
    for (int index = best_candidate(); index >= 0; index = best_candidate()) {
      Candidate& candidate = memory_.candidates[index];
      const Fit& fit = memory_.fits[index];
      const double score = candidate.score;
      candidate.score = kNoFit;
      const double deficit = finding.count == 0 ? 0 : finding.rivals[0].score - score;
      if (finding.count > 0 && deficit < kClearLead) {
        contested = contested || !is_same_lattice(memory_.rival_fits[0], fit);
        reversible = reversible || !is_same_direction(finding.rivals[0].pattern, fit.pattern);
      }
      bool is_new = finding.count < kRivals;
      for (int place = 0; place < finding.count; ++place)
        is_new = is_new && !fit.has_labels_of(memory_.rival_fits[place]);
      if (!is_new) continue;
      const double weight = deficit < 3 * kTempering ? math::exp(-deficit / kTempering) : 0;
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
          .extended = candidate.extended ? 1 : 0};
    }
    finding.direction_is_known = reversible ? 0 : 1;
    for (int place = 0; place < finding.count; ++place) finding.rivals[place].weight /= total;
    if (finding.count > 0)
      finding.verdict = verdict_on(finding.rivals[0], problem_.survey.count, contested);
  }

  const Team& team_;
  const FitMemory& fit_memory_;
  const BlindMemory& memory_;
  const BlindProblem& problem_;
  BlindProgress& progress_;
  Fitter<Team> fitter_;
};

template <class Team>
SORTIE_OUTLINED void begin_blind(const Team& team, const FitMemory& fit_memory,
                                 const BlindMemory& memory, BlindProgress& progress,
                                 const Knowledge& known, const Vec* points, int count,
                                 const FitSettings& limits) {
  BlindFitter<Team>(team, fit_memory, memory, progress).begin(known, points, count, limits);
}

template <class Team>
SORTIE_INLINE bool advance_blind(const Team& team, const FitMemory& fit_memory,
                                 const BlindMemory& memory, BlindProgress& progress) {
  return BlindFitter<Team>(team, fit_memory, memory, progress).advance();
}

}  // namespace sortie::minefield
