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

/// The prior chance of each row beyond the fit (docs/minefield.md). It is a judgement: a higher one
/// spreads the map further out.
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
        evidence(arena.take<StartEvidence>(capacity.rows())),
        starts(arena.take<LinkedStart>(capacity.rows())) {}

  Prediction* slots;
  StartEvidence* evidence;  // Of each row's own points.
  LinkedStart* starts;      // Given the points of all other rows.
};

/// What a forecast is made from.
struct ForecastInput {
  const Survey& survey;
  const Fit& fit;
  const Information* information;  // Without it, the pattern is taken as exact.
  const FitWorkspaces& workspaces;
  const ForecastMemory& memory;
};

/// Finds the distribution of each row's start given the other rows' points, for the fit's rows and
/// the next one.
SORTIE_OUTLINED void link_starts(const Survey& survey, const Fit& fit, FitWorkspace& scratch,
                                 const ForecastMemory& memory) {
  const int rows = fit.pattern.rows;
  scratch.lay_out(fit, fit.pattern.columns);
  const Matrix<2> link = scratch.row(survey, fit.pattern, 0).link_covariance();
  memory.starts[0] = {};
  for (int row = 0; row < rows; ++row) {
    NormalEquations own;
    add_row(scratch.row(survey, fit.pattern, row), scratch.steps<kWithJacobian>(), own);
    memory.evidence[row] = StartEvidence::of(own);
    memory.starts[row + 1] = memory.evidence[row].applied_to(memory.starts[row]);
    memory.starts[row + 1].covariance += link;
  }
  StartEvidence later;
  for (int row = rows - 1; row >= 0; --row) {
    memory.starts[row] = later.applied_to(memory.starts[row]);
    later = later.passed_on(memory.evidence[row], link);
  }
}

SORTIE_INLINE LinkedStart start_of(const Row& row, const ForecastMemory& memory) {
  LinkedStart start;
  if (row.survey.noise.links_rows()) {
    const int nearest = min(max(row.index, 0), row.pattern.rows);
    start = memory.starts[nearest];
    start.covariance += static_cast<double>(abs(row.index - nearest)) * row.link_covariance();
  }
  start.covariance += row.own_start_covariance();
  return start;
}

/// Writes the distributions of a row's undetected mines, but for the first `skipped` that were
/// laid. It also updates `start` with the row's own points.
SORTIE_OUTLINED void place_mines(const Row& row, int skipped, LinkedStart& start,
                                 const FitWorkspace& scratch, Prediction* slots) {
  start = smooth(row, start, scratch.steps<kWithJacobian>(),
                 [&](int column, const Gaussian& mine) SORTIE_LAMBDA {
                   if (abs(column - row.column_laid(0)) >= skipped) slots[column].mine = mine;
                 });
}

/// G M⁻¹ Gᵀ, the uncertainty of the pattern itself (Laplace's method), where G is how the slot's
/// conditional mean moves with the pattern.
SORTIE_OUTLINED Matrix<2> pattern_covariance(const Row& row, int column,
                                             const Matrix<2, kWithJacobian>& drift,
                                             const Information& information) {
  const Matrix<2, kParameters> slope = row.jacobian(column) - drift.rightCols<kParameters>();
  Matrix<kParameters, 2> spread;
  spread.col(0) = information.whiten(slope.row(0).transpose());
  spread.col(1) = information.whiten(slope.row(1).transpose());
  return spread.transpose() * spread;
}

/// Completes the slots that `place_mines` has just begun.
SORTIE_OUTLINED void finish_slots(const Row& row, int skipped, const Information* information,
                                  const FitWorkspace& scratch, Prediction* slots) {
  for (int order = skipped; order < row.length(); ++order) {
    const int column = row.column_laid(order);
    Prediction& slot = slots[column];
    slot.presence = 1;
    if (row.is_seen(column)) {
      slot.mine = {.mean = row.survey.points[row.occupants[column]],
                   .covariance = Matrix<2>::Zero()};
      slot.miss_chance = 0;
      continue;
    }
    if (information != nullptr)
      slot.mine.covariance += pattern_covariance(
          row, column, scratch.steps<kWithJacobian>()[order].drift, *information);
    slot.miss_chance = row.survey.miss_chance(slot.mine);
  }
}

SORTIE_INLINE void predict_row(const Row& row, int skipped, LinkedStart& start,
                               const Information* information, const FitWorkspace& scratch,
                               Prediction* slots) {
  filter(row, start, scratch.steps<kWithJacobian>());
  place_mines(row, skipped, start, scratch, slots);
  finish_slots(row, skipped, information, scratch, slots);
}

/// Predicts a row's slots on both sides of its start. Behind the start, the same drift is taken to
/// run in the opposite direction.
SORTIE_OUTLINED void predict_both_ways(const ForecastInput& input, const Forecast& forecast,
                                       int index, const FitWorkspace& scratch) {
  const auto& [survey, fit, information, workspaces, memory] = input;
  const Reach& reach = forecast.reach;
  Prediction* slots = &forecast.at(index, 0);
  const Row row =
      scratch.lone_row(survey, fit, index, reach.behind, reach.columns, /*labelled=*/true);
  LinkedStart start = start_of(row, memory);
  predict_row(row, 0, start, information, scratch, slots);
  if (row.length() == forecast.pitch()) return;

  const int pivot = row.column_laid(0);

  Row mirrored =
      scratch.lone_row(survey, fit, index, reach.behind, reach.columns, /*labelled=*/false);
  mirrored.first = row.backward ? pivot : -reach.behind;
  mirrored.columns = row.backward ? reach.columns : 1;
  mirrored.backward = !row.backward;
  predict_row(mirrored, 1, start, information, scratch, slots);
}

/// Gives the rows or columns beyond a fit their chance of having been laid. Each further line has
/// the prior chance `goes_on`, and is less likely the more surely its mines would have been
/// detected. `slot(k, i)` is slot i of the kth line out. Only slots 0 to `beside` - 1, which lie
/// beside the fit's own, count as evidence.
template <class SlotAt>
SORTIE_INLINE void weigh_lines(int lines, int first, int end, int beside, double goes_on,
                               const SlotAt& slot) {
  const auto odds_of_next = [&](int k) SORTIE_LAMBDA {
    double odds = goes_on;
    for (int i = 0; i < beside; ++i) odds *= slot(k, i).miss_chance;
    return odds;
  };
  // From the outside in, since the odds of going on past a line hold those of all beyond it.
  double beyond = 0;
  for (int k = lines; k >= 1; --k) {
    beyond = odds_of_next(k) * (1 + beyond);
    for (int further = k; further <= lines; ++further) {
      for (int i = first; i < end; ++i) slot(further, i).presence *= beyond / (1 + beyond);
    }
  }
}

SORTIE_OUTLINED void weigh_spare_slots(const Forecast& forecast, int columns) {
  const auto [end, spare, behind, goes_on] = forecast.reach;
  const int rows = forecast.rows;
  for (const bool after : {false, true}) {
    weigh_lines(spare, -behind, end, columns, goes_on,
                [&](int k, int column) SORTIE_LAMBDA -> Prediction& {
                  return forecast.at(after ? rows - 1 + k : -k, column);
                });
    if (behind == 0) continue;
    weigh_lines(after ? end - columns : behind, -spare, rows + spare, rows, goes_on,
                [&](int k, int row) SORTIE_LAMBDA -> Prediction& {
                  return forecast.at(row, after ? columns - 1 + k : -k);
                });
  }
}

template <LaneTeam Team>
SORTIE_OUTLINED void predict_slots(const Team& team, const ForecastInput& input,
                                   const Forecast& forecast) {
  if (input.survey.noise.links_rows())
    input.workspaces.once(team, [&](FitWorkspace& scratch) SORTIE_LAMBDA {
      link_starts(input.survey, input.fit, scratch, input.memory);
    });
  input.workspaces.for_each_task(team, forecast.rows + 2 * forecast.reach.spare_rows,
                                 [&](int task, FitWorkspace& scratch) SORTIE_LAMBDA {
                                   predict_both_ways(input, forecast,
                                                     task - forecast.reach.spare_rows, scratch);
                                 });
  team.once([&]() SORTIE_LAMBDA { weigh_spare_slots(forecast, input.fit.pattern.columns); });
}

template <LaneTeam Team>
SORTIE_INLINE Forecast predict(const Team& team, const Survey& survey, const Fit& fit,
                               const Information* information, const Reach& reach,
                               const FitWorkspaces& workspaces, const ForecastMemory& memory) {
  const Forecast forecast{.slots = memory.slots, .rows = fit.pattern.rows, .reach = reach};
  predict_slots(team, {survey, fit, information, workspaces, memory}, forecast);
  return forecast;
}

}  // namespace sortie::minefield
