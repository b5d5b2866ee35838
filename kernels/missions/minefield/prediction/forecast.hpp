#pragma once

// Where one fit expects the undetected mines: the distribution of each slot's mine, given its row's
// points.

#include <cassert>

#include "kernels/missions/minefield/likelihood/least_squares.hpp"

namespace sortie::minefield {

struct Prediction {
  Gaussian mine;
  double miss_chance;  // q; 0 for a slot that holds a point.
  double presence;     // The chance that the slot was laid at all.

  [[nodiscard]] SORTIE_INLINE bool is_open() const { return miss_chance > 0; }

  /// An open slot holds one mine, which is known to have gone undetected. Outside the window its
  /// density is the Gaussian's times this.
  [[nodiscard]] SORTIE_INLINE double weight() const { return presence / miss_chance; }
};

/// The prior chance of each row beyond the fit (docs/methods/minefield.md). It is a judgement: a
/// higher one spreads the map further out.
inline constexpr double kRowsGoOn = 0.8;

/// How far a forecast goes on, past the fit's own slots.
struct Reach {
  int columns;
  int spare_rows = kSpareRows;  // On each side.
  int behind = 0;               // Columns before the first.
  /// The chance of one more row, before the survey. Where `behind` is above 0, of one more column
  /// too.
  double goes_on = kRowsGoOn;
};

struct Forecast {
  Prediction* slots;
  int rows;  // The fit's own.
  Reach reach;

  [[nodiscard]] SORTIE_INLINE int pitch() const { return reach.behind + reach.columns; }
  [[nodiscard]] SORTIE_INLINE int size() const { return (rows + 2 * reach.spare_rows) * pitch(); }
  [[nodiscard]] SORTIE_INLINE int row_of(int slot) const {
    return slot / pitch() - reach.spare_rows;
  }
  [[nodiscard]] SORTIE_INLINE int column_of(int slot) const {
    return slot % pitch() - reach.behind;
  }

  [[nodiscard]] SORTIE_INLINE bool has(int row, int column) const {
    return row >= -reach.spare_rows && row < rows + reach.spare_rows && column >= -reach.behind &&
           column < reach.columns;
  }
  [[nodiscard]] SORTIE_INLINE Prediction& at(int row, int column) const {
    assert(has(row, column));
    return slots[(row + reach.spare_rows) * pitch() + column + reach.behind];
  }

  /// Null unless there is such a slot, and it is open.
  [[nodiscard]] SORTIE_INLINE const Gaussian* ellipse(int row, int column) const {
    return has(row, column) && at(row, column).is_open() ? &at(row, column).mine : nullptr;
  }
};

struct ForecastMemory {
  SORTIE_INLINE ForecastMemory(Arena& arena, const Capacity& capacity)
      : slots(arena.take<Prediction>(capacity.slots())),
        starts(arena.take<LinkedStart>(capacity.rows())),
        line_presences(arena.take<double>(capacity.rows() + capacity.columns())) {}

  Prediction* slots;
  LinkedStart* starts;     // Of each row, given the points of all other rows.
  double* line_presences;  // Of each row, and then of each column.
};

/// Finds the distribution of each row's start given the other rows' points, for the draft's rows
/// and the next one.
SORTIE_OUTLINED void link_starts(const Draft& draft, const RowResults<double>& sums,
                                 LinkedStart* starts) {
  const int rows = draft.fit.pattern.rows;
  const Matrix<2> link = link_covariance(draft);
  starts[0] = {};
  for (int row = 0; row < rows; ++row) {
    starts[row + 1] = StartEvidence::of(draft, sums, row).applied_to(starts[row]);
    starts[row + 1].covariance += link;
  }
  StartEvidence later;
  for (int row = rows - 1; row >= 0; --row) {
    starts[row] = later.applied_to(starts[row]);
    later = later.passed_on(StartEvidence::of(draft, sums, row), link);
  }
}

using ForecastStart = RowStart<double, kWithJacobian>;

/// Of any row of the pattern, or beyond it.
SORTIE_INLINE ForecastStart start_of(const Draft& draft, const RowModel<double>& model, int row,
                                     const LinkedStart* starts) {
  ForecastStart start = ForecastStart::of(model);
  if (!draft.survey.noise.links_rows()) return start;
  const int nearest = min(max(row, 0), draft.fit.pattern.rows);
  const Matrix<2> linked = starts[nearest].covariance + abs(row - nearest) * link_covariance(draft);
  SORTIE_UNROLL
  for (int j = 0; j < kWithJacobian; ++j)
    start.means[j] = pair_of<double>(starts[nearest].mean.col(j));
  start.xx += linked(0, 0);
  start.xy += linked(0, 1);
  start.yy += linked(1, 1);
  return start;
}

/// G M⁻¹ Gᵀ, the uncertainty of the pattern itself (Laplace's method), where G is how a slot's
/// conditional mean moves with the pattern.
SORTIE_INLINE Matrix<2> pattern_covariance(const Matrix<kParameters, 2>& slopes,
                                           const Information& information) {
  Matrix<kParameters, 2> spread;
  spread.col(0) = information.whiten(slopes.col(0));
  spread.col(1) = information.whiten(slopes.col(1));
  return spread.transpose() * spread;
}

/// Predicts a row's slots, but for the first `skipped` that were laid. It also updates `start` with
/// the row's own points.
template <LaneTeam Team>
SORTIE_OUTLINED void predict_row(const Drafts& drafts, int task,
                                 const Row<Precision<Team, double>>& row, int skipped,
                                 ForecastStart& start, const Information* information,
                                 Prediction* slots) {
  using Step = FilterStep<double, kWithJacobian>;
  const auto steps = drafts.steps.of_index<Team, double, Step>(task);
  const int length = filter(
      row, start, [&](int order, const Step& step) SORTIE_LAMBDA { steps.put(order, step); });
  DriftSmoother<Precision<Team, double>, kWithJacobian> smoother;
  for (int order = length - 1; order >= skipped; --order) {
    const Step& step = steps[order];
    Prediction& slot = slots[row.column_laid(order)];
    if (step.is_seen()) {
      slot.mine = gaussian_of({row.place_of(row.occupant(order)), 0, 0, 0});
      slot.miss_chance = 0;
    } else {
      Gaussian mine = gaussian_of(smoother.mine_at(step, row.model.placement_variance));
      if (information != nullptr) {
        Matrix<kParameters, 2> slopes;
        SORTIE_UNROLL
        for (int k = 0; k < kParameters; ++k) {
          slopes(k, 0) = smoother.slope_at(step, k).x;
          slopes(k, 1) = smoother.slope_at(step, k).y;
        }
        mine.covariance += pattern_covariance(slopes, *information);
      }
      slot.mine = mine;
      slot.miss_chance = row.miss_chance(ellipse_of(mine));
    }
    smoother.pass(step);
  }
  start = smoother.given_points(start);
}

/// Predicts a row of the first draft on both sides of its start. Behind the start, the same drift
/// is taken to run in the opposite direction.
template <LaneTeam Team>
SORTIE_INLINE void predict_both_ways(const Drafts& drafts, int task, const Information* information,
                                     const Forecast& forecast, const LinkedStart* starts) {
  const Draft& draft = drafts[0];
  const int index = task - forecast.reach.spare_rows;
  const auto span =
      index >= 0 && index < forecast.rows ? draft.rows[index] : draft.span_of(index, 0);
  auto row = drafts.row_at<Precision<Team, double>>(span, span.length);
  ForecastStart start = start_of(draft, row.model, index, starts);
  SORTIE_ROLLED
  for (int skipped = 0; skipped < 2; ++skipped) {
    row.span.length = row.span.way > 0 ? forecast.reach.columns - span.first
                                       : forecast.reach.behind + span.first + 1;
    if (row.span.length > skipped)
      predict_row<Team>(drafts, task, row, skipped, start, information, &forecast.at(index, 0));
    row.span.way = -row.span.way;
    row.labelled = 0;
  }
}

/// Turns the odds that each line beyond a fit was laid, given that the one before it was, into the
/// chance that it was. The lines are `way` apart, from the one next to the fit.
SORTIE_INLINE void chain_lines(double* lines, int count, int way) {
  // From the outside in, since the odds of going on past a line hold those of all beyond it.
  double beyond = 0;
  for (int k = count - 1; k >= 0; --k) {
    beyond = lines[k * way] * (1 + beyond);
    lines[k * way] = beyond / (1 + beyond);
  }
  for (int k = 1; k < count; ++k) lines[k * way] *= lines[(k - 1) * way];
}

/// Gives the slots their presence. Each further row or column beyond the fit has the prior chance
/// `goes_on`, and is less likely the more surely its mines beside the fit would have been detected.
template <LaneTeam Team>
SORTIE_INLINE void weigh_slots(const Team& team, const Forecast& forecast, int columns,
                               double* line_presences) {
  const Reach& reach = forecast.reach;
  const int all_rows = forecast.rows + 2 * reach.spare_rows;
  const bool columns_go_on = reach.behind > 0;
  double* const of_row = line_presences + reach.spare_rows;
  double* const of_column = line_presences + all_rows + reach.behind;
  team.for_each_index(all_rows + forecast.pitch(), [&](int line) SORTIE_LAMBDA {
    const bool is_row = line < all_rows;
    const int index = is_row ? line - reach.spare_rows : line - all_rows - reach.behind;
    const bool is_own = is_row ? index >= 0 && index < forecast.rows
                               : !columns_go_on || (index >= 0 && index < columns);
    double odds = is_own ? 1 : reach.goes_on;
    for (int i = 0; !is_own && i < (is_row ? columns : forecast.rows); ++i)
      odds *= (is_row ? forecast.at(index, i) : forecast.at(i, index)).miss_chance;
    line_presences[line] = odds;
  });
  team.once([&]() SORTIE_LAMBDA {
    chain_lines(of_row - 1, reach.spare_rows, -1);
    chain_lines(of_row + forecast.rows, reach.spare_rows, 1);
    chain_lines(of_column - 1, reach.behind, -1);
    chain_lines(of_column + columns, only_if(columns_go_on, reach.columns - columns), 1);
  });
  team.for_each_index(forecast.size(), [&](int slot) SORTIE_LAMBDA {
    forecast.slots[slot].presence =
        of_row[forecast.row_of(slot)] * of_column[forecast.column_of(slot)];
  });
}

/// Without `information`, the pattern is taken as exact. It uses the first draft, which
/// `fit` may be.
template <LaneTeam Team>
SORTIE_OUTLINED Forecast predict(const Team& team, const Survey& survey, const Fit& fit,
                                 const Information* information, const Reach& reach,
                                 const Drafts& drafts, const ForecastMemory& memory) {
  const Forecast forecast{.slots = memory.slots, .rows = fit.pattern.rows, .reach = reach};
  const DraftSet alone = draft_alone(team, drafts, fit, survey);
  drafts.for_each(team, alone, [&](const Draft& draft) SORTIE_LAMBDA {
    draft.lay_out(occupied(fit).columns);
    drafts.publish<double>(draft, Links::kLeftOut);
  });
  if (survey.noise.links_rows()) {
    const RowResults<double> sums = row_sums<double>(team, drafts, alone);
    team.once([&]() SORTIE_LAMBDA { link_starts(drafts[0], sums, memory.starts); });
  }
  team.for_each_index(forecast.rows + 2 * reach.spare_rows, [&](int task) SORTIE_LAMBDA {
    predict_both_ways<Team>(drafts, task, information, forecast, memory.starts);
  });
  weigh_slots(team, forecast, fit.pattern.columns, memory.line_presences);
  return forecast;
}

}  // namespace sortie::minefield
