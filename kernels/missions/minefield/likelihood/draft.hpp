#pragma once

// A copy of a fit that is being worked on. One member of the team has it to itself, except while
// the team's lanes go through its rows.

#include <concepts>
#include <cstdint>

#include "kernels/missions/minefield/likelihood/row.hpp"
#include "kernels/missions/minefield/model/fit.hpp"
#include "kernels/missions/minefield/model/rough_survey.hpp"

namespace sortie::minefield {

/// M, the information that the labelled points hold about the pattern.
using Information = Cholesky<kParameters>;

/// How the errors from one row's start to the next are treated.
enum class Links : std::uint8_t {
  /// A filter from row to row adds them later.
  kLeftOut,
  /// The rows are taken as independent. The errors are a random walk. With both outer rows fixed,
  /// its variance in the middle is a quarter of that over all the rows, and each row gets that
  /// much.
  kAveraged
};

struct Draft {
  int number;  // Among the team's drafts.
  Fit fit;
  Survey survey;
  Information information;  // As of its last solution.

  // Its rows, as they were last laid out.
  RowSpan<std::int32_t>* rows;
  std::int32_t* occupants;  // Of all drafts.
  int first_slot;           // Of its own.
  int first_task, tasks;    // Its rows among those that the lanes last went through.

  /// Finds each slot's point, in the first `columns` columns, which must hold all the labels. Each
  /// row's span ends at its last point.
  SORTIE_INLINE void lay_out(int columns) const {
    const Pattern pattern = fit.pattern;
    const int pitch = max(columns, pattern.far_end);
    std::int32_t* const own = occupants + first_slot;
    for (int slot = 0, slots = pattern.rows * pitch; slot < slots; ++slot) own[slot] = kEmpty;
    for (int row = 0; row < pattern.rows; ++row) rows[row] = span_of(row, first_slot + row * pitch);
    for (int point = 0, points = fit.points; point < points; ++point) {
      const Label label = fit.labels[point];
      if (!label.is_mine()) continue;
      own[label.row * pitch + label.column] = point;
      RowSpan<std::int32_t>& span = rows[label.row];
      span.length = max(span.length, abs(label.column - span.first) + 1);
    }
  }

  /// A span of no length, for any row of the pattern or beyond it.
  [[nodiscard]] SORTIE_INLINE RowSpan<std::int32_t> span_of(int row, int slot) const {
    const bool backward = fit.pattern.runs_backward(row);
    return {.draft = number,
            .index = row,
            .first_slot = slot,
            .first = only_if(backward, fit.pattern.far_end - 1),
            .way = backward ? -1 : 1,
            .length = 0};
  }

  [[nodiscard]] SORTIE_INLINE std::int32_t& occupant(Label slot) const {
    return occupants[rows[slot.row].first_slot + slot.column];
  }
};

/// The covariance of independent errors with these variances along a unit vector and across it.
SORTIE_INLINE Matrix<2> covariance_along(const Vec& axis, double along, double across) {
  return along * axis * axis.transpose() + across * left(axis) * left(axis).transpose();
}

/// Of the error from one row's start to the next.
SORTIE_INLINE Matrix<2> link_covariance(const Draft& draft) {
  const Noise& noise = draft.survey.noise;
  return covariance_along(unit(draft.fit.pattern.heading), math::square(noise.slip),
                          math::square(noise.gap));
}

/// Floats resolve no finer placement than this. They have seven digits, of which a place needs some
/// for the survey's extent, and a covariance for the other noise.
SORTIE_INLINE double finest_placement(const Draft& draft, const RoughSurvey& rough) {
  constexpr double kOfExtent = 4e-6;
  constexpr double kOfOtherNoise = 0.02;
  const Noise& noise = draft.survey.noise;
  return max(kOfExtent * rough.extent(),
             kOfOtherNoise * (noise.step + noise.start + noise.gap + noise.slip +
                              draft.fit.pattern.spacing * (noise.turn + noise.heading)));
}

/// In single precision, it is in the frame of the rough survey.
template <class Number>
SORTIE_OUTLINED RowModel<Number> row_model(const Draft& draft, const RoughSurvey& rough,
                                           Links links) {
  const Pattern& pattern = draft.fit.pattern;
  const Noise& noise = draft.survey.noise;
  Vec origin = pattern.origin;
  double placement = noise.placement;
  if constexpr (std::same_as<Number, float>) {
    origin -= rough.middle();
    placement = max(placement, finest_placement(draft, rough));
  }
  const Vec along = unit(pattern.heading);
  const Vec half_turn = unit(pattern.turn / 2);
  const double link_steps = only_if(links == Links::kAveraged, pattern.rows / 4.0);
  const Matrix<2> start =
      covariance_along(along, math::square(noise.start) + link_steps * math::square(noise.slip),
                       link_steps * math::square(noise.gap));
  const auto rounded = [](double value) SORTIE_LAMBDA { return static_cast<Number>(value); };
  return {.origin_x = rounded(origin.x()),
          .origin_y = rounded(origin.y()),
          .cos = rounded(along.x()),
          .sin = rounded(along.y()),
          .turn_sin = rounded(2 * half_turn.x() * half_turn.y()),
          .turn_versine = rounded(2 * math::square(half_turn.y())),
          .spacing = rounded(pattern.spacing),
          .row_spacing = rounded(pattern.row_spacing),
          .shift = rounded(pattern.shift),
          .shear = rounded(pattern.shear),
          .step_variance = rounded(math::square(noise.step)),
          .turn_variance = rounded(math::square(noise.turn)),
          .placement_variance = rounded(math::square(placement)),
          .heading_variance = rounded(math::square(noise.heading)),
          .start_xx = rounded(start(0, 0)),
          .start_xy = rounded(start(0, 1)),
          .start_yy = rounded(start(1, 1)),
          .detection_probability = rounded(draft.survey.detection_probability)};
}

}  // namespace sortie::minefield
