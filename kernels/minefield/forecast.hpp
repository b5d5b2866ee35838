#pragma once

// Where one fit expects the undetected mines: the law of each slot, given its row's points.

#include "kernels/minefield/least_squares.hpp"

namespace sortie::minefield {

struct Prediction {
  Gaussian mine;
  double miss_chance;  // q; 0 for a slot that holds a point.
  double presence;     // The chance that the slot's row was laid at all.

  [[nodiscard]] SORTIE_INLINE bool is_open() const { return miss_chance > 0; }

  /// An open slot holds one mine, which is known to have gone undetected. Outside the window its
  /// density is the Gaussian's times this.
  [[nodiscard]] SORTIE_INLINE double weight() const { return presence / miss_chance; }
};

/// The slots of a fit's rows and of kSpareRows more on each side, continued to `columns`.
struct Forecast {
  Prediction* slots;
  int rows;  // The fit's own.
  int columns;

  [[nodiscard]] SORTIE_INLINE int size() const { return (rows + 2 * kSpareRows) * columns; }

  [[nodiscard]] SORTIE_INLINE bool has(int row, int column) const {
    return row >= -kSpareRows && row < rows + kSpareRows && column >= 0 && column < columns;
  }
  [[nodiscard]] SORTIE_INLINE Prediction& at(int row, int column) const {
    return slots[(row + kSpareRows) * columns + column];
  }

  /// Null unless there is such a slot, and it is open.
  [[nodiscard]] SORTIE_INLINE const Gaussian* ellipse(int row, int column) const {
    return has(row, column) && at(row, column).is_open() ? &at(row, column).mine : nullptr;
  }
};

/// With `information`, each covariance gains G M⁻¹ Gᵀ for the uncertainty of the pattern itself
/// (Laplace's method), where G is how the slot's conditional mean moves with the pattern.
SORTIE_OUTLINED void predict_row(const Row& row, const Information* information, const Bench& bench,
                                 Prediction* slots) {
  for (int column = 0; column < row.columns; ++column) {
    if (!row.is_seen(column)) continue;
    slots[column] = {
        .mine = {.mean = row.survey.points[row.occupants[column]], .covariance = Matrix<2>::Zero()},
        .miss_chance = 0,
        .presence = 1};
  }
  smooth(row, bench.steps<kWithJacobian>(),
         [&](int column, Gaussian mine, const Matrix<2, kWithJacobian>& drift) SORTIE_LAMBDA {
           if (information != nullptr) {
             const Matrix<2, kParameters> slope =
                 row.jacobian(column) - drift.rightCols<kParameters>();
             Matrix<kParameters, 2> spread;
             spread.col(0) = information->whiten(slope.row(0).transpose());
             spread.col(1) = information->whiten(slope.row(1).transpose());
             mine.covariance.noalias() += spread.transpose() * spread;
           }
           slots[column] = {
               .mine = mine, .miss_chance = row.survey.miss_chance(mine), .presence = 1};
         });
}

/// A further row is there if the field goes on, and none of its first `columns` mines was detected.
SORTIE_OUTLINED void weigh_spare_rows(const Forecast& forecast, int columns, int side) {
  constexpr double kGoesOn = 0.8;  // The chance of one more row, before the survey.
  const auto spare = [&](int k) SORTIE_LAMBDA { return side < 0 ? -k : forecast.rows - 1 + k; };
  Matrix<kSpareRows + 1, 1> odds;  // Of exactly k more rows.
  odds(0) = 1;
  for (int k = 1; k <= kSpareRows; ++k) {
    odds(k) = odds(k - 1) * kGoesOn;
    for (int column = 0; column < columns; ++column)
      odds(k) *= forecast.at(spare(k), column).miss_chance;
  }
  const double total = odds.sum();
  double at_least = 0;
  for (int k = kSpareRows; k >= 1; --k) {
    at_least += odds(k);
    for (int column = 0; column < forecast.columns; ++column)
      forecast.at(spare(k), column).presence = at_least / total;
  }
}

/// Without `information` the pattern is taken as exact. `slots` needs room for `Capacity::slots()`.
template <class Team>
SORTIE_OUTLINED Forecast predict(const Team& team, const Survey& survey, const Fit& fit,
                                 const Information* information, int columns,
                                 const Benches& benches, Prediction* slots) {
  const Forecast forecast{.slots = slots, .rows = fit.pattern.rows, .columns = columns};
  benches.for_each_task(team, forecast.rows + 2 * kSpareRows,
                        [&](int task, Bench& bench) SORTIE_LAMBDA {
                          const int row = task - kSpareRows;
                          predict_row(bench.lay_out_row(survey, fit, row, columns), information,
                                      bench, &forecast.at(row, 0));
                        });
  team.for_each_index(2, [&](int side) SORTIE_LAMBDA {
    weigh_spare_rows(forecast, fit.pattern.columns, 2 * side - 1);
  });
  return forecast;
}

}  // namespace sortie::minefield
