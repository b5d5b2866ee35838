#pragma once

// The log-likelihood of labelled points: equation (18) of Zhang et al., with Poisson clutter.
// With k of the n points on rows, it is
//   ln N(their positions) + k ln p + Σ ln q over the empty slots + (n - k) ln λ - λ |A|.

#include <cstdint>

#include "kernels/missions/minefield/likelihood/drafts.hpp"

namespace sortie::minefield {

/// One row's terms of equation (18).
enum RowTerm : std::uint8_t {
  kRowMines,       // How many were detected.
  kRowGaussian,    // The log density of their positions.
  kRowUndetected,  // Σ ln q over the empty slots, where q is the chance of a miss.
};

/// The terms of each row of some drafts, whose numbers of columns are taken as given.
template <class Number, LaneTeam Team>
SORTIE_OUTLINED RowResults<Number> row_terms(const Team& team, const Drafts& drafts, DraftSet set) {
  using P = Precision<Team, Number>;
  using Real = P::Real;
  using Step = FilterStep<Real, kResidualAlone>;
  team.once([&]() SORTIE_LAMBDA { *drafts.evaluations += count_bits(set); });
  drafts.for_each(team, set, [&](const Draft& draft) SORTIE_LAMBDA {
    const Pattern& pattern = draft.fit.pattern;
    draft.lay_out(pattern.columns);
    for (int row = 0; row < pattern.rows; ++row)
      draft.rows[row].length = pattern.runs_backward(row) ? pattern.far_end : pattern.columns;
    drafts.publish<Number>(draft, Links::kAveraged);
  });
  return drafts.for_each_row<Number>(
      team, set, [&](const Row<P>& row, int task, const RowResults<Number>& results) SORTIE_LAMBDA {
        const auto steps = drafts.steps.of_index<Team, Number, Step>(task);
        const Real one = Number{1};
        Real mines = Number{0};
        Real chi_square = Number{0};
        math::LogProduct<Real> precisions;
        const int length =
            filter(row, RowStart<Real, kResidualAlone>::of(row.model),
                   [&](int order, const Step& step) SORTIE_LAMBDA {
                     steps.put(order, step);
                     if (!any_lane(step.is_seen())) return;
                     const auto& [x, y] = step.updates;
                     mines = mines + only_if(step.is_seen(), one);
                     chi_square = multiply_add(
                         x.weight * x.innovation[0], x.innovation[0],
                         multiply_add(y.weight * y.innovation[0], y.innovation[0], chi_square));
                     precisions *= select(step.is_seen(), x.weight * y.weight, one);
                   });

        math::LogProduct<Real> misses;
        DriftSmoother<P, kResidualAlone> smoother;
        for (int order = length - 1; order >= 0; --order) {
          const Step& step = steps[order];
          if (const auto is_open = !step.is_seen() && order < row.span.length; any_lane(is_open))
            misses *=
                select(is_open,
                       row.miss_chance(smoother.mine_at(step, row.model.placement_variance)), one);
          smoother.pass(step);
        }
        results.set(kRowMines, task, mines);
        results.set(kRowGaussian, task,
                    (precisions.value() - chi_square) * Number{0.5} -
                        mines * static_cast<Number>(math::kLogTwoPi));
        results.set(kRowUndetected, task, misses.value());
      });
}

/// A run of rows, and the log-likelihood if they were the whole pattern.
struct RowRun {
  int first, last;
  double log_likelihood;
};

struct Likelihoods {
  double of_all_rows;
  RowRun best_run;
  double gaussian = 0, undetected = 0;  // The sums of those terms over all rows.
};

/// The log-likelihood of a draft, and of the run of consecutive rows that explains the points best.
/// Points outside a run count as clutter.
template <class Number>
SORTIE_OUTLINED Likelihoods likelihoods(const Draft& draft, const RowResults<Number>& terms) {
  const Survey& survey = draft.survey;
  const Pattern& pattern = draft.fit.pattern;
  const double log_stray = math::log(survey.stray_density());
  // All points start as clutter, and each that is put on a row trades its ln λ for ln p.
  const double per_mine = survey.log_detection() - log_stray;
  const double of_no_rows = survey.count * log_stray -
                            survey.clutter_density * survey.window.area() +
                            only_if(pattern.far_end > 0, survey.prior.log_odds_of_alternating);

  RowRun run{.first = 0, .last = -1, .log_likelihood = of_no_rows};
  Likelihoods result{.of_all_rows = of_no_rows,
                     .best_run = {.first = 0, .last = -1, .log_likelihood = kNoFit}};
  for (int row = 0; row < pattern.rows; ++row) {
    const double gaussian = terms.of(draft, kRowGaussian)[row];
    const double undetected = terms.of(draft, kRowUndetected)[row];
    const double gain = gaussian + terms.of(draft, kRowMines)[row] * per_mine + undetected;
    result.of_all_rows += gain;
    result.gaussian += gaussian;
    result.undetected += undetected;
    if (run.log_likelihood <= of_no_rows)
      run = {.first = row, .last = row, .log_likelihood = of_no_rows};
    run.last = row;
    run.log_likelihood += gain;
    if (run.log_likelihood > result.best_run.log_likelihood) result.best_run = run;
  }
  return result;
}

/// Calls `visit(draft, its likelihoods)`.
template <class Number, LaneTeam Team, class Visit>
SORTIE_INLINE void with_likelihoods(const Team& team, const Drafts& drafts, DraftSet set,
                                    const Visit& visit) {
  const RowResults<Number> terms = row_terms<Number>(team, drafts, set);
  drafts.for_each(team, set,
                  [&](Draft& draft) SORTIE_LAMBDA { visit(draft, likelihoods(draft, terms)); });
}

/// Makes a fit's rows and columns end at its last labels, with at least `min_columns`. It is no fit
/// until it is evaluated. False if it never can be.
SORTIE_OUTLINED bool trim(const FitSettings& settings, Fit& fit) {
  fit.log_likelihood = kNoFit;
  const Occupied slots = occupied(fit);
  if (slots.mines < kLeastMines) return false;
  keep_rows(fit, slots.first_row, min(slots.last_row, slots.first_row + settings.max_rows - 1));
  fit.pattern.columns = max(settings.min_columns, max(slots.columns, fit.pattern.far_end));
  return admits(settings, fit.pattern);
}

/// Gives drafts their extent and their log-likelihood. Each keeps the run of rows that explains the
/// points best.
template <class Number, LaneTeam Team>
SORTIE_OUTLINED void evaluate(const Team& team, const Drafts& drafts, DraftSet set,
                              const FitSettings& settings) {
  set = drafts.where(team, set,
                     [&](Draft& draft) SORTIE_LAMBDA { return trim(settings, draft.fit); });
  while (set != 0) {
    const RowResults<Number> terms = row_terms<Number>(team, drafts, set);
    set = drafts.where(team, set, [&](Draft& draft) SORTIE_LAMBDA {
      const RowRun run = likelihoods(draft, terms).best_run;
      if (run.last - run.first + 1 == draft.fit.pattern.rows) {
        draft.fit.log_likelihood = run.log_likelihood;
        return false;
      }
      keep_rows(draft.fit, run.first, run.last);
      return trim(settings, draft.fit);
    });
  }
}

}  // namespace sortie::minefield
