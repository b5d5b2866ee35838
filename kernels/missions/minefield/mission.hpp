#pragma once

// One field from start to end. The fitter sees only its FitInput; all else here is scoring.

#include <cstddef>

#include "kernels/missions/minefield/kernel.hpp"
#include "kernels/missions/minefield/map_scores.hpp"
#include "kernels/missions/minefield/prediction/mixture.hpp"
#include "kernels/missions/minefield/selection/blind.hpp"

namespace sortie::minefield {

/// What the fitter is told.
struct FitInput {
  Survey survey;
  FitSettings settings;
};

struct MissionMemory {
  SORTIE_INLINE MissionMemory(Arena& arena, const Kernel& kernel)
      : input(arena.take<FitInput>(1)),
        field(arena, kernel.capacity, kernel.most_mines),
        fit(arena, kernel.capacity),
        fitted_arc(arena.take<ArcPoint>(kernel.capacity.columns())),
        mixture(arena, kernel.capacity),
        blind(arena, kernel.scenario.blind ? kernel.capacity.points : 0),
        forecast(arena, kernel.capacity),
        ellipses(arena, kernel.capacity),
        clearance(arena, kernel.most_mines, kernel.most_cells) {}

  FitInput* input;
  FieldMemory field;
  FitMemory fit;
  ArcPoint* fitted_arc;
  Mixture mixture;
  BlindMemory blind;
  ForecastMemory forecast;
  BlendedEllipses ellipses;
  Clearance clearance;
};

/// The older model has straight rows and placement noise alone. It is told the noise that suits it
/// best: that of the least-squares lattice through the truly labelled points.
template <LaneTeam Team>
SORTIE_OUTLINED void remove_drift(const Team& team, Survey& survey, const Fit& truth,
                                  const Drafts& drafts) {
  constexpr int kStraightParameters = 6;
  team.once([&]() SORTIE_LAMBDA {
    survey.noise.step = survey.noise.turn = 0;
    drafts.begin(0, truth, survey).fit.pattern.turn = 0;
  });
  const int freedom = 2 * occupied(truth).mines - kStraightParameters;
  if (freedom <= 0) return;
  with_normal_equations(
      team, drafts, solve_patterns<double>(team, drafts, first_drafts(1), kFineStep),
      [&](const Draft&, const NormalEquations& equations) SORTIE_LAMBDA {
        survey.noise.placement *= ::sqrt(max(1.0, equations.sums(0, 0) / freedom));
      });
}

template <LaneTeam Team>
class Mission {
 public:
  SORTIE_INLINE Mission(const Team& team, const Kernel& kernel, const WorkItem& item,
                        const MissionMemory& memory, Kernel::State& state)
      : team_(team),
        kernel_(kernel),
        item_(item),
        memory_(memory),
        state_(state),
        field_(*memory.field.field),
        input_(*memory.input),
        fitter_(team, input_.survey, input_.settings, memory.fit, state.fit) {}

  SORTIE_INLINE bool advance() {
    switch (state_.phase) {
      case Phase::kLay:
        lay();
        test_true_pattern();
        begin_fit();
        state_.phase = is_blind() ? Phase::kFit : Phase::kFitFromTruth;
        break;
      case Phase::kFitFromTruth:
      case Phase::kFit:
        if (is_blind() ? advance_blind(team_, memory_.fit, memory_.blind, state_.blind)
                       : advance_fit(fitter_))
          end_fit();
        break;
      case Phase::kJudge:
        judge();
        state_.phase = Phase::kMap;
        break;
      case Phase::kMap:
        if (state_.unpainted > 0) {
          state_.unpainted = memory_.clearance.paint_further(team_, state_.unpainted);
        } else if (best() == nullptr || !(is_blind() ? map_next_rival() : map_next_component())) {
          state_.phase = Phase::kScore;
        }
        break;
      case Phase::kScore:
        score_map();
        if (best() != nullptr && state_.recovered) score_plug_in();
        return true;
    }
    return false;
  }

 private:
  using Phase = Kernel::State::Phase;

  [[nodiscard]] SORTIE_INLINE bool is_blind() const { return kernel_.scenario.blind; }

  /// Null for no fit, and for a verdict of none.
  [[nodiscard]] SORTIE_INLINE const Fit* best() const {
    if (!is_blind()) return fitter_.best();
    return memory_.blind.finding->verdict == Verdict::kNone ? nullptr
                                                            : &memory_.blind.rival_fits[0];
  }

  SORTIE_INLINE void report(Metric metric, double value) const {
    team_.once([&]() SORTIE_LAMBDA { MetricRow<Metric>(item_, 0).set(metric, value); });
  }
  SORTIE_INLINE void report(Metric metric, bool yes) const { report(metric, yes ? 1.0 : 0.0); }

  [[nodiscard]] SORTIE_INLINE Forecast forecast(const Survey& survey, const Fit& fit,
                                                const Information* information) const {
    return predict(team_, survey, fit, information, {.columns = input_.settings.max_columns},
                   memory_.fit.drafts, memory_.forecast);
  }

  SORTIE_INLINE void lay() {
    const Scenario& scenario = kernel_.scenario;
    const Draws draws(*item_.key, item_.first_mission);
    const Values values(scenario, draws);
    lay_field(team_, scenario, values, draws, memory_.field);
    team_.once([&]() SORTIE_LAMBDA {
      input_ = {.survey = field_.survey, .settings = fit_settings(scenario.model, values)};
      Prior& prior = input_.survey.prior;
      if (input_.settings.max_turn == 0) prior.pin(kTurn, 0);
      if (field_.truth.pattern.shear != 0) prior.precision(kShear) = Prior::kRidge;
      if (scenario.alternating) prior.log_odds_of_alternating = Prior::kSure;
    });
    if (scenario.model == Model::kNoDrift)
      remove_drift(team_, input_.survey, field_.truth, memory_.fit.drafts);
    memory_.clearance.begin(team_, field_, values.number(Setting::kMapCell));
    memory_.ellipses.clear(team_);
    team_.for_each_index(kMetricCount<Kernel>,
                         [&](int metric) SORTIE_LAMBDA { item_.metrics[metric] = kAbsent; });
    report(Metric::kPoints, static_cast<double>(field_.survey.count));
  }

  SORTIE_INLINE void test_true_pattern() const {
    report(Metric::kCoverageTrueParameters,
           coverage(team_, field_, forecast(field_.survey, field_.truth, nullptr), Renumbering{}));
    Fit truth = field_.truth;
    truth.points = 0;
    sample_model_coverage(team_, field_, forecast(field_.survey, truth, nullptr),
                          kernel_.curve_points, item_.curves);
  }

  SORTIE_INLINE void begin_fit() {
    restart_counts();
    if (is_blind()) {
      begin_blind(team_, memory_.fit, memory_.blind, state_.blind, {}, field_.survey.points,
                  field_.survey.count, kernel_.capacity.settings);
    } else {
      Fit truth = field_.truth;
      if (kernel_.scenario.model == Model::kNoDrift) truth.pattern.turn = 0;
      start_from(fitter_, truth, /*climbs=*/0);
    }
  }

  SORTIE_INLINE void end_fit() {
    if (state_.phase == Phase::kFit) {
      state_.phase = Phase::kJudge;
      return;
    }
    const Fit* fit = fitter_.best();
    state_.truth_started = fit == nullptr ? kNoFit : fit->log_likelihood;
    state_.fit = {};
    restart_counts();
    state_.phase = Phase::kFit;
  }

  SORTIE_INLINE void restart_counts() const {
    team_.once(
        [&]() SORTIE_LAMBDA { *memory_.fit.drafts.evaluations = *memory_.fit.scan.scored = 0; });
  }

  SORTIE_INLINE void judge() {
    constexpr double kAsLikely = 0.01;
    const Fit* fit = best();
    report(Metric::kFitted, fit != nullptr);
    report(Metric::kLikelihoodEvaluations,
           static_cast<double>(*memory_.fit.scan.scored) + *memory_.fit.drafts.evaluations);
    if (is_blind()) {
      report(Metric::kSaidPattern, memory_.blind.finding->verdict == Verdict::kPattern);
      report(Metric::kSaidNone, fit == nullptr);
    } else if (state_.truth_started > kNoFit) {
      report(Metric::kLikelihoodReached,
             fit != nullptr && fit->log_likelihood >= state_.truth_started - kAsLikely);
    }
    if (fit != nullptr) {
      const Pattern& truth = field_.truth.pattern;
      team_.once([&]() SORTIE_LAMBDA {
        trace_arc(fit->pattern, fit->pattern.columns, memory_.fitted_arc);
      });
      state_.recovered =
          is_recovered(team_, field_.survey.window, {.pattern = truth, .arc = memory_.field.arc},
                       {.pattern = fit->pattern, .arc = memory_.fitted_arc});
      constexpr double kCos120Degrees = -0.5;  // A heading that is further off counts as reversed.
      report(Metric::kReversed, unit(fit->pattern.heading - truth.heading).x() < kCos120Degrees);
    }
    if (fit != nullptr && !is_blind()) {
      weigh_components(team_, input_.survey, input_.settings, *fit,
                       kernel_.scenario.uncertainty == Uncertainty::kMixture, memory_.fit.drafts,
                       memory_.mixture);
    }
    report(Metric::kRecovered, state_.recovered);
  }

  /// False once there is none left.
  SORTIE_INLINE bool map_next_component() {
    const Mixture& mixture = memory_.mixture;
    while (state_.component < kComponents && mixture.weights[state_.component] == 0)
      ++state_.component;
    if (state_.component == kComponents) return false;
    const int k = state_.component++;
    const bool exact = kernel_.scenario.uncertainty == Uncertainty::kPlugIn;
    const Forecast component =
        forecast(input_.survey, mixture.fits[k], exact ? nullptr : &mixture.information[k]);
    memory_.ellipses.add(team_, component, lead_of(k), mixture.weights[k]);
    state_.unpainted = memory_.clearance.add(team_, field_, component, mixture.weights[k]);
    return true;
  }

  /// The ellipses are the first part's.
  SORTIE_INLINE bool map_next_rival() {
    const Finding& finding = *memory_.blind.finding;
    const int index = state_.component++;
    if (index == 2 * finding.count) return false;
    const auto [rival, weight, survey] = memory_.blind.problem->map_part(finding, index);
    if (weight == 0) return true;
    const Forecast part =
        forecast_of(team_, survey, memory_.blind.rival_fits[rival], open_reach(kernel_.capacity),
                    memory_.fit.drafts, memory_.forecast);
    if (index == 0) memory_.ellipses.add(team_, part, {}, 1);
    state_.unpainted = memory_.clearance.add(team_, field_, part, weight);
    return true;
  }

  /// With no fit the map is blank: it covers no mine, and all the ground must be searched.
  SORTIE_INLINE void score_map() const {
    const Fit* fit = best();
    const Renumbering numbers = fit == nullptr ? Renumbering{} : renumbering(team_, field_, *fit);
    const double covered = coverage(team_, field_, memory_.ellipses, numbers);
    report(Metric::kCoverageAll, covered);
    report(Metric::kAreaTo95, memory_.clearance.area_to_95(team_, field_));
    if (fit == nullptr || !state_.recovered) return;
    report(Metric::kCoverage, covered);
    report(Metric::kCoverage50, coverage(team_, field_, memory_.ellipses, numbers, 0.5));
    report(Metric::kCoverage80, coverage(team_, field_, memory_.ellipses, numbers, 0.8));
    report(Metric::kCoverage99, coverage(team_, field_, memory_.ellipses, numbers, 0.99));
    report(Metric::kFirstColumnExact, numbers.columns.even == 0 && numbers.columns.odd == 0);
    report_errors(fit->pattern, numbers);
  }

  /// With the fitted pattern taken as exact.
  SORTIE_INLINE void score_plug_in() const {
    const Survey survey = is_blind()
                              ? memory_.blind.problem->map_part(*memory_.blind.finding, 0).survey
                              : input_.survey;
    const Forecast plug_in = forecast(survey, *best(), nullptr);
    report(Metric::kCoveragePlugIn,
           coverage(team_, field_, plug_in, renumbering(team_, field_, *best())));
  }

  SORTIE_INLINE void report_errors(Pattern fitted, const Renumbering& numbers) const {
    const Pattern& truth = field_.truth.pattern;
    keep_rows(fitted, numbers.rows, numbers.rows + truth.rows - 1);
    report(Metric::kErrorSpacing, fitted.spacing - truth.spacing);
    report(Metric::kErrorRowSpacing, fitted.row_spacing - truth.row_spacing);
    report(Metric::kErrorShift, math::wrapped(fitted.shift - truth.shift, fitted.spacing));
    report(Metric::kErrorHeadingDeg,
           math::wrapped(fitted.heading - truth.heading, 2 * math::kPi) / math::kDegree);
    report(Metric::kErrorTurnDeg, (fitted.turn - truth.turn) / math::kDegree);
    report(Metric::kErrorOriginX, fitted.origin.x() - truth.origin.x());
    report(Metric::kErrorOriginY, fitted.origin.y() - truth.origin.y());
  }

  const Team& team_;
  const Kernel& kernel_;
  const WorkItem& item_;
  const MissionMemory& memory_;
  Kernel::State& state_;
  const Field& field_;
  FitInput& input_;
  Fitter<Team> fitter_;
};

template <LaneTeam Team>
SORTIE_TEAM_FN bool Kernel::advance(const Team& team, const WorkItem& item, State& state) const {
  const bool fitting = state.phase == State::Phase::kFit;
  const std::uint64_t start = nanoseconds();
  const auto memory = memory_in<MissionMemory>(item.workspace, *this);
  const bool done = Mission<Team>(team, *this, item, memory, state).advance();
  state.stopwatch.add(nanoseconds() - start, fitting);
  if (done) team.once([&]() SORTIE_LAMBDA { state.stopwatch.report(item.stopwatch); });
  return done;
}

}  // namespace sortie::minefield
