#pragma once

// Scores one start on each lane, in single precision. Three seed points give a rough pattern. An
// extended Kalman filter over its seven parameters then takes in the other points, outwards from
// the anchor, and adds up how much better the pattern explains them than clutter does.
//
// Places are relative to the anchor, in the frame of the start's heading cell.

#include <array>

#include "kernels/core/team.hpp"
#include "kernels/geometry/symmetric.hpp"
#include "kernels/missions/minefield/model/fit.hpp"
#include "kernels/missions/minefield/model/survey.hpp"

namespace sortie::minefield {

// The tuned constants of the search, here and in the rest of this folder, are judgements that trade
// time against the chance of missing the best fit. docs/methods/minefield.md gives their
// measured effect as a whole.

/// A start is judged on the points nearest to its anchor. Refinement spreads it over the rest.
inline constexpr int kPatchPoints = 48;
/// The starts of one cell differ only in their mate and neighbour, and this many points show which
/// of them is worth the rest. With 8, blind fits of hard fields began to fail more often.
inline constexpr int kScreeningPoints = 12;
/// A start has no shear.
inline constexpr int kStartParameters = kShear;

template <class Float>
struct RowOffset {
  Float along, across;
};

/// The nearest whole number, for |x| < 2^22.
template <class Float>
SORTIE_INLINE Float rounded(Float x) {
  return (x + 0x1.8p23F) - 0x1.8p23F;
}

/// The mean arc for a spacing of 1, as a series that holds for a quarter of a circle.
template <class Float>
SORTIE_INLINE RowOffset<Float> rough_arc(Float column, Float turn) {
  const Float steps = column + 0.5F;
  const Float angle = steps * turn;
  const Float swept = min(angle * angle, Float(4.0F));
  return {.along = multiply_add(steps, math::polynomial(swept, 1.0F, -1.0F / 6, 1.0F / 120),
                                Float(-0.5F)),
          .across = turn * multiply_add(column, column, column) *
                    math::polynomial(swept, 0.5F, -1.0F / 24, 1.0F / 720)};
}

/// Inverts the arc's `along`.
template <class Float>
SORTIE_INLINE Float rough_column(Float along, Float turn) {
  const Float steps = along + 0.5F;
  const Float sine = steps * turn;
  return multiply_add(steps,
                      math::polynomial(min(sine * sine, Float(1.0F)), 1.0F, 1.0F / 6, 1.0F / 8),
                      Float(-0.5F));
}

/// The placement noise assumed for a start. It has a floor, since single precision and the series
/// for the arc have errors of their own.
SORTIE_INLINE double rough_placement(const Survey& survey, const FitSettings& settings) {
  constexpr int kFloorsPerSpacing = 40;
  return max(survey.noise.placement, settings.min_spacing / kFloorsPerSpacing);
}

/// The error assumed for where each row begins. It also covers slip and shear, for which a start
/// has no parameters.
SORTIE_INLINE double rough_start(const Survey& survey, const FitSettings& settings) {
  return max(survey.noise.start + 2 * survey.noise.slip,
             only_if(!survey.prior.pins(kShear), settings.min_spacing / 2));
}

/// What all the starts of a search share.
struct GrowthRules {
  float heading_sd, turn_sd;  // The half-widths of a cell.
  float step_variance, turn_variance, placement_variance;
  float start_variance, gap_variance;
  float peak_gain;  // Of a point in the very middle of a slot that has no drift.
  float miss_gain;  // Of an empty slot; negative.
  float least_spacing, last_column;

  SORTIE_INLINE GrowthRules(const Survey& survey, const FitSettings& settings)
      : heading_sd(static_cast<float>(math::kPi / settings.heading_cells)),
        turn_sd(static_cast<float>(settings.max_turn / settings.turn_cells)),
        step_variance(static_cast<float>(math::square(survey.noise.step))),
        turn_variance(static_cast<float>(math::square(survey.noise.turn))),
        placement_variance(static_cast<float>(math::square(rough_placement(survey, settings)))),
        start_variance(static_cast<float>(math::square(rough_start(survey, settings)))),
        gap_variance(static_cast<float>(2 * math::square(survey.noise.gap))),
        peak_gain(static_cast<float>(
            survey.log_detection() -
            math::log(2 * math::kPi * placement_variance * survey.stray_density(1)))),
        miss_gain(static_cast<float>(math::log(survey.rough_miss_chance()))),
        least_spacing(static_cast<float>(settings.min_spacing / 2)),
        last_column(static_cast<float>(settings.max_columns - 1)) {}
};

template <LaneTeam Team>
class Growth {
 public:
  using Float = Team::Float;
  using Mask = Team::Mask;
  using Vector = std::array<Float, kStartParameters>;  // Its heading is relative to the cell's.

  struct Slot {
    Float row, column;
  };

  SORTIE_INLINE Growth(const GrowthRules& rules, const Vector& guess) : rules_(rules), x_(guess) {
    // The prior standard deviations, in spacings, are wide so that the seed points decide.
    constexpr float kOriginSd = 2.0F;
    constexpr float kSpacingSd = 0.25F;
    constexpr float kShiftSd = 0.5F;
    const Vector sd{kOriginSd * x_[kSpacing],
                    kOriginSd * x_[kSpacing],
                    rules.heading_sd,
                    kSpacingSd * x_[kSpacing],
                    kSpacingSd * x_[kRowSpacing],
                    kShiftSd * x_[kSpacing],
                    rules.turn_sd};
    SORTIE_UNROLL
    for (int k = 0; k < kStartParameters; ++k) covariance_(k, k) = sd[k] * sd[k];
  }

  [[nodiscard]] SORTIE_INLINE const Vector& parameters() const { return x_; }

  [[nodiscard]] SORTIE_INLINE RowOffset<Float> place_of(Slot slot) const {
    const RowOffset<Float> offset = offset_of(slot, rough_arc(slot.column, x_[kTurn]));
    return {.along = multiply_add(-x_[kHeading], offset.across, x_[kOriginX] + offset.along),
            .across = multiply_add(x_[kHeading], offset.along, x_[kOriginY] + offset.across)};
  }

  [[nodiscard]] SORTIE_INLINE Slot slot_nearest(RowOffset<Float> point) const {
    const Float du = point.along - x_[kOriginX];
    const Float dv = point.across - x_[kOriginY];
    const Float along = multiply_add(x_[kHeading], dv, du);
    const Float across = multiply_add(-x_[kHeading], du, dv);
    const Float per_cell = 1.0F / (x_[kSpacing] * x_[kRowSpacing]);
    const Float per_spacing = per_cell * x_[kRowSpacing];
    const Float per_row_pair = 0.5F * per_cell * x_[kSpacing];
    const auto among_rows = [&](Float from_start, float parity) SORTIE_LAMBDA {
      const Float column =
          rounded(min(max(rough_column(from_start * per_spacing, x_[kTurn]), Float(0.0F)),
                      Float(rules_.last_column)));
      const RowOffset<Float> arc = rough_arc(column, x_[kTurn]);
      const Float from_row_zero = multiply_add(-x_[kSpacing], arc.across, across);
      const Float pair = rounded(multiply_add(from_row_zero, per_row_pair, Float(-parity / 2)));
      const Float row = multiply_add(pair, Float(2.0F), Float(parity));
      const Pair<Float> gap{multiply_add(-x_[kSpacing], arc.along, from_start),
                            multiply_add(-row, x_[kRowSpacing], from_row_zero)};
      return std::array{row, column, dot(gap, gap)};
    };
    const auto [even_row, even_column, even_gap] = among_rows(along, 0);
    const auto [odd_row, odd_column, odd_gap] = among_rows(along - x_[kShift], 1);
    const Mask odd = odd_gap < even_gap;
    return {.row = select(odd, odd_row, even_row), .column = select(odd, odd_column, even_column)};
  }

  struct Verdict {
    Mask accepted;
    Float gain;
  };

  /// Takes in a point as the mine of a slot, where it is `offered` and fits. A seed always fits.
  SORTIE_INLINE Verdict absorb(RowOffset<Float> point, Slot slot, Mask offered, bool seed) {
    constexpr float kGate = 12;  // A true mine's χ² exceeds this about once in 400.
    const RowOffset<Float> expected = place_of(slot);
    const Slopes slopes = slopes_at(slot);
    Vector first = x_;   // Cov(parameters, along)
    Vector second = x_;  // Cov(parameters, across), and then given `along` too.
    SORTIE_UNROLL
    for (int k = 0; k < kStartParameters; ++k) {
      first[k] = slopes.along([&](int l) SORTIE_LAMBDA { return covariance_(k, l); });
      second[k] = slopes.across([&](int l) SORTIE_LAMBDA { return covariance_(k, l); });
    }
    const auto [drift_along, drift_both, drift_across] = drift_at(slot);
    const Float variance =
        drift_along + slopes.along([&](int k) SORTIE_LAMBDA { return first[k]; });
    const Float both = drift_both + slopes.along([&](int k) SORTIE_LAMBDA { return second[k]; });
    const Float first_variance = max(variance, Float(rules_.placement_variance));
    const Float first_weight = 1.0F / first_variance;
    const Float regression = both * first_weight;
    const Float across =
        drift_across + slopes.across([&](int k) SORTIE_LAMBDA { return second[k]; });
    const Float second_variance =
        max(multiply_add(-regression, both, across), Float(rules_.placement_variance));
    const Float second_weight = 1.0F / second_variance;
    const Float first_error = point.along - expected.along;
    const Float second_error =
        multiply_add(-regression, first_error, point.across - expected.across);
    const Float chi_square = multiply_add(first_error * first_weight, first_error,
                                          second_error * second_weight * second_error);

    Verdict verdict{.accepted = offered, .gain = 0.0F};
    if (!seed) {
      verdict.accepted = offered && chi_square < kGate;
      if (!any_lane(verdict.accepted)) return verdict;
      const float scale = 1 / rules_.placement_variance;
      const Float widening = math::log(first_variance * scale * second_variance * scale);
      const Float gain = multiply_add(widening + chi_square, Float(-0.5F), Float(rules_.peak_gain));
      verdict.accepted = verdict.accepted && gain >= rules_.miss_gain;
      verdict.gain = only_if(verdict.accepted, gain);
    }

    const Pair<Float> weights{only_if(verdict.accepted, first_weight),
                              only_if(verdict.accepted, second_weight)};
    SORTIE_UNROLL
    for (int k = 0; k < kStartParameters; ++k) {
      second[k] = multiply_add(-regression, first[k], second[k]);
      const Float by_first = first[k] * weights.x;
      const Float by_second = second[k] * weights.y;
      x_[k] = multiply_add(by_first, first_error, multiply_add(by_second, second_error, x_[k]));
      SORTIE_UNROLL
      for (int l = 0; l <= k; ++l)
        covariance_(k, l) = multiply_add(-by_first, first[l],
                                         multiply_add(-by_second, second[l], covariance_(k, l)));
    }
    x_[kSpacing] = max(x_[kSpacing], Float(rules_.least_spacing));
    x_[kRowSpacing] = max(x_[kRowSpacing], Float(rules_.least_spacing));
    return verdict;
  }

 private:
  /// The Jacobian of a slot's place. Its two rows are applied to `vector(k)`, skipping their zeros.
  struct Slopes {
    RowOffset<Float> heading, spacing, turn;
    Float row_spacing, shift;

    template <class Entries>
    [[nodiscard]] SORTIE_INLINE Float along(const Entries& vector) const {
      Float sum = multiply_add(shift, vector(kShift), vector(kOriginX));
      sum = multiply_add(spacing.along, vector(kSpacing), sum);
      sum = multiply_add(heading.along, vector(kHeading), sum);
      return multiply_add(turn.along, vector(kTurn), sum);
    }
    template <class Entries>
    [[nodiscard]] SORTIE_INLINE Float across(const Entries& vector) const {
      Float sum = multiply_add(row_spacing, vector(kRowSpacing), vector(kOriginY));
      sum = multiply_add(spacing.across, vector(kSpacing), sum);
      sum = multiply_add(heading.across, vector(kHeading), sum);
      return multiply_add(turn.across, vector(kTurn), sum);
    }
  };

  SORTIE_INLINE static Float parity(Float row) { return to_float(truncate(row) & 1); }

  /// From the origin, before the turn by the heading.
  [[nodiscard]] SORTIE_INLINE RowOffset<Float> offset_of(Slot slot, RowOffset<Float> arc) const {
    return {.along = multiply_add(parity(slot.row), x_[kShift], x_[kSpacing] * arc.along),
            .across = multiply_add(slot.row, x_[kRowSpacing], x_[kSpacing] * arc.across)};
  }

  [[nodiscard]] SORTIE_INLINE Slopes slopes_at(Slot slot) const {
    const RowOffset<Float> arc = rough_arc(slot.column, x_[kTurn]);
    const RowOffset<Float> offset = offset_of(slot, arc);
    const Float bend = bend_at(slot.column);
    return {.heading = {.along = -offset.across, .across = offset.along},
            .spacing = arc,
            .turn = {.along = -bend * tilt(slot.column), .across = bend},
            .row_spacing = slot.row,
            .shift = parity(slot.row)};
  }

  /// How far aside a column moves for each radian of turn.
  [[nodiscard]] SORTIE_INLINE Float bend_at(Float column) const {
    return 0.5F * x_[kSpacing] * multiply_add(column, column, column);
  }

  /// On an arc, a turn error moves a later mine this far back for each unit that it moves it aside.
  [[nodiscard]] SORTIE_INLINE Float tilt(Float column) const {
    return (2.0F / 3) * (x_[kTurn] * (column + 0.5F));
  }

  /// A slot's covariance when nothing of its row is known: along, mixed and across.
  [[nodiscard]] SORTIE_INLINE std::array<Float, 3> drift_at(Slot slot) const {
    const Float column = slot.column;
    const Float other_row = min(slot.row * slot.row, Float(1.0F));  // The anchor's is the origin's.
    const Float aside =
        x_[kSpacing] * bend_at(column) * (column + 0.5F) * (2 * rules_.turn_variance / 3);
    const Float back = aside * tilt(column);
    const auto placed = [&](float row_variance) SORTIE_LAMBDA {
      return multiply_add(other_row, Float(row_variance), Float(rules_.placement_variance));
    };
    const Float walked =
        multiply_add(column, Float(rules_.step_variance), placed(rules_.start_variance));
    return {multiply_add(back, tilt(column), walked), -back, aside + placed(rules_.gap_variance)};
  }

  GrowthRules rules_;
  Vector x_;
  Symmetric<Float, kStartParameters> covariance_;
};

}  // namespace sortie::minefield
