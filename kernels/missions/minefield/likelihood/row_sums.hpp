#pragma once

// What each row's points add to the normal equations of least squares.

#include <array>
#include <concepts>

#include "kernels/missions/minefield/likelihood/drafts.hpp"

namespace sortie::minefield {

/// The fields of a row's results: the entries of Σ [r J]ᵀ S⁻¹ [r J], and then Σ ln det S.
SORTIE_INLINE constexpr int row_sum_field(int i, int j) {
  return Symmetric<double, kWithJacobian>::place_of(i, j);
}
inline constexpr int kRowLogDeterminant = Symmetric<double, kWithJacobian>::kEntries;

/// The sums of each row of some drafts, which must be laid out. In double precision, the
/// links between rows are left for `link_rows`. In single, the rows are taken as independent.
template <class Number, LaneTeam Team>
SORTIE_OUTLINED RowResults<Number> row_sums(const Team& team, const Drafts& drafts, DraftSet set) {
  using P = Precision<Team, Number>;
  using Real = P::Real;
  drafts.for_each(team, set, [&](const Draft& draft) SORTIE_LAMBDA {
    drafts.publish<Number>(draft, std::same_as<Number, float> ? Links::kAveraged : Links::kLeftOut);
  });
  return drafts.for_each_row<Number>(
      team, set, [&](const Row<P>& row, int task, const RowResults<Number>& results) SORTIE_LAMBDA {
        Symmetric<Real, kWithJacobian> sums;
        math::LogProduct<Real> precisions;
        filter(
            row, RowStart<Real, kWithJacobian>::of(row.model),
            [&](int, const FilterStep<Real, kWithJacobian>& step) SORTIE_LAMBDA {
              if (!any_lane(step.is_seen())) return;
              const auto& [x, y] = step.updates;
              precisions *= select(step.is_seen(), x.weight * y.weight, Real(Number{1}));
              SORTIE_UNROLL
              for (int i = 0; i < kWithJacobian; ++i) {
                const Pair<Real> weighted{x.weight * x.innovation[i], y.weight * y.innovation[i]};
                SORTIE_UNROLL
                for (int j = 0; j <= i; ++j) {
                  sums(i, j) = multiply_add(weighted.x, x.innovation[j],
                                            multiply_add(weighted.y, y.innovation[j], sums(i, j)));
                }
              }
            });
        SORTIE_UNROLL
        for (int i = 0; i < kWithJacobian; ++i) {
          SORTIE_UNROLL
          for (int j = 0; j <= i; ++j) results.set(row_sum_field(i, j), task, sums(i, j));
        }
        results.set(kRowLogDeterminant, task, -precisions.value());
      });
}

/// The same sums over all of a draft's points. Only the lower triangle is kept.
struct NormalEquations {
  Matrix<kWithJacobian> sums;
  double log_determinant;

  [[nodiscard]] SORTIE_INLINE ParameterVector gradient() const {
    return sums.col(0).tail<kParameters>();
  }
};

/// With the rows taken as independent.
template <class Number>
SORTIE_INLINE NormalEquations sum_of_rows(const Draft& draft, const RowResults<Number>& rows) {
  std::array<Number, Drafts::kMostResults> totals{};
  const Number* const first = rows.of(draft, 0);
  SORTIE_ROLLED
  for (int row = 0; row < draft.tasks; ++row) {
    const Number* field = first + row;
    SORTIE_UNROLL
    for (Number& total : totals) {
      total += *field;
      field += rows.pitch;
    }
  }
  NormalEquations equations{.sums = {}, .log_determinant = totals[kRowLogDeterminant]};
  SORTIE_UNROLL
  for (int i = 0; i < kWithJacobian; ++i) {
    SORTIE_UNROLL
    for (int j = 0; j <= i; ++j) equations.sums(i, j) = totals[row_sum_field(i, j)];
  }
  return equations;
}

}  // namespace sortie::minefield
