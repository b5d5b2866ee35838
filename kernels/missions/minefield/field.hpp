#pragma once

// Lays a field by the exact two-level model of Zhang et al., and surveys a window of it.

#include <cassert>
#include <cstdint>

#include "kernels/core/arena.hpp"
#include "kernels/core/sort_key.hpp"
#include "kernels/core/team.hpp"
#include "kernels/missions/minefield/model/fit.hpp"
#include "kernels/missions/minefield/model/scenario.hpp"
#include "kernels/missions/minefield/model/survey.hpp"

namespace sortie::minefield {

struct Mine {
  Vec place;
  bool detected;
};

struct Field {
  Survey survey;
  Fit truth;
  const Mine* mines;  // Row by row.

  [[nodiscard]] SORTIE_INLINE int mine_count() const {
    return truth.pattern.rows * truth.pattern.columns;
  }
  [[nodiscard]] SORTIE_INLINE Label slot_of(int mine) const {
    assert(mine >= 0 && mine < mine_count());
    return Label::of(mine / truth.pattern.columns, mine % truth.pattern.columns);
  }
};

struct FieldMemory {
  SORTIE_INLINE FieldMemory(Arena& arena, const Capacity& capacity, int most_mines)
      : field(arena.take<Field>(1)),
        arc(arena.take<ArcPoint>(capacity.columns())),
        mines(arena.take<Mine>(most_mines)),
        points(arena.take<Vec>(capacity.points)),
        labels(arena.take<Label>(capacity.points)),
        shuffle(arena.take<std::uint64_t>(capacity.points)),
        most_clutter(capacity.points - most_mines) {}

  Field* field;
  ArcPoint* arc;  // Of the true pattern.
  Mine* mines;
  Vec* points;
  Label* labels;
  std::uint64_t* shuffle;
  int most_clutter;
};

namespace laying {

SORTIE_INLINE Pattern pattern_of(const Scenario& scenario, const Values& values,
                                 const Draws& draws) {
  const double spacing = values.number(Setting::kSpacing);
  const double sign = Randoms(draws, Purpose::kShiftSign, 0, 0).uniform(0) < 0.5 ? -1 : 1;
  return {.origin = {values.number(Setting::kOriginX), values.number(Setting::kOriginY)},
          .heading = values.radians(Setting::kHeadingDeg),
          .spacing = spacing,
          .row_spacing = values.number(Setting::kRowSpacing),
          .shift = scenario.shift_is_given ? values.number(Setting::kShift)
                                           : sign * spacing * values.number(Setting::kShiftRatio),
          .turn = values.radians(Setting::kTurnDeg),
          .rows = values.whole(Setting::kRows),
          .columns = values.whole(Setting::kColumns),
          .shear = values.number(Setting::kShear),
          .far_end = only_if(scenario.alternating, values.whole(Setting::kColumns)),
          .backward_parity = 1};
}

SORTIE_INLINE Window window_of(WindowRule rule, const Values& values, const Pattern& pattern,
                               const ArcPoint* arc) {
  if (rule == WindowRule::kGiven) {
    return {.low = {values.number(Setting::kWindowLeft), values.number(Setting::kWindowBottom)},
            .high = {values.number(Setting::kWindowRight), values.number(Setting::kWindowTop)}};
  }
  if (rule == WindowRule::kAroundSlot) {
    const Vec centre =
        pattern.slot(pattern.rows / 2, values.whole(Setting::kWindowCentreColumn), arc);
    const Vec half = Vec::Constant(values.number(Setting::kWindowSide) * pattern.spacing / 2);
    return {.low = centre - half, .high = centre + half};
  }
  const int columns = min(values.whole(Setting::kWindowColumns), pattern.columns);
  Window box = Window::at(pattern.origin);
  for (int slot = 0; slot < pattern.rows * columns; ++slot)
    box.take_in(pattern.slot(slot / columns, slot % columns, arc));
  return box.padded(pattern.spacing / 2);
}

/// The arrivals of a unit Poisson process before `mean`.
SORTIE_INLINE int poisson(const Draws& draws, double mean, int most) {
  int count = 0;
  for (double time = 0; count < most; ++count) {
    time -= math::log(Randoms(draws, Purpose::kClutterCount, 0, count).uniform(0));
    if (time >= mean) break;
  }
  return count;
}

/// A mine's draws: whether it is detected, and where it comes in the shuffle.
SORTIE_INLINE Randoms detection_randoms(const Draws& draws, Label slot) {
  return {draws, Purpose::kDetection, slot.column, slot.row};
}

/// A row that is laid backwards follows the same arc, from its far end.
SORTIE_OUTLINED void lay_row(const Draws& draws, const Pattern& pattern, const ArcPoint* arc,
                             const Survey& survey, int row, Mine* mines) {
  const Noise& noise = survey.noise;
  const auto [start_error, heading_error] = Randoms(draws, Purpose::kRowStart, 0, row).normals(0);
  Vec offset(noise.start * start_error, 0);
  for (int earlier = 1; noise.links_rows() && earlier <= row; ++earlier) {
    const auto [slip_error, gap_error] = Randoms(draws, Purpose::kRowStart, 0, earlier).normals(1);
    offset += Vec(noise.slip * slip_error, noise.gap * gap_error);
  }
  const bool backward = pattern.runs_backward(row);
  Vec layer = pattern.slot(row, backward ? pattern.columns - 1 : 0, arc) +
              from_frame(arc[0].tangent, offset);
  double heading = pattern.heading + noise.heading * heading_error +
                   only_if(backward, math::kPi + pattern.columns * pattern.turn);
  for (int order = 0; order < pattern.columns; ++order) {
    const int column = backward ? pattern.columns - 1 - order : order;
    const Randoms randoms(draws, Purpose::kLaying, column, row);
    if (order > 0) {
      const auto [turn_error, step_error] = randoms.normals(0);
      heading += (backward ? -pattern.turn : pattern.turn) + survey.noise.turn * turn_error;
      layer += (pattern.spacing + survey.noise.step * step_error) * unit(heading);
    }
    const auto [x_error, y_error] = randoms.normals(1);
    const Vec place = layer + survey.noise.placement * Vec(x_error, y_error);
    const double luck = detection_randoms(draws, Label::of(row, column)).uniform(0);
    mines[column] = {
        .place = place,
        .detected = luck < survey.detection_probability && survey.window.contains(place)};
  }
}

SORTIE_OUTLINED void plan_field(const Scenario& scenario, const Values& values, const Draws& draws,
                                const FieldMemory& memory) {
  const Pattern pattern = pattern_of(scenario, values, draws);
  trace_arc(pattern, pattern.columns, memory.arc);
  *memory.field = {
      .survey = {.window = window_of(scenario.window, values, pattern, memory.arc),
                 .noise = {.step = values.number(Setting::kStepNoise),
                           .turn = values.radians(Setting::kTurnNoiseDeg),
                           .placement = values.number(Setting::kPlacementNoise),
                           .start = values.number(Setting::kStartNoise),
                           .heading = values.radians(Setting::kHeadingNoiseDeg),
                           .gap = values.number(Setting::kGapNoise),
                           .slip = values.number(Setting::kSlipNoise)},
                 .detection_probability = values.number(Setting::kDetectionProbability),
                 .clutter_density = values.number(Setting::kClutterDensity),
                 .points = memory.points,
                 .count = 0},
      .truth = {.pattern = pattern, .log_likelihood = kNoFit, .labels = memory.labels, .points = 0},
      .mines = memory.mines};
}

}  // namespace laying

/// Fills `memory.field`. Its points are the detected mines and the clutter, in a random order.
template <LaneTeam Team>
SORTIE_OUTLINED void lay_field(const Team& team, const Scenario& scenario, const Values& values,
                               const Draws& draws, const FieldMemory& memory) {
  team.once([&]() SORTIE_LAMBDA { laying::plan_field(scenario, values, draws, memory); });
  Field& field = *memory.field;
  const Pattern& pattern = field.truth.pattern;
  const Window& window = field.survey.window;
  team.for_each_index(pattern.rows, [&](int row) SORTIE_LAMBDA {
    laying::lay_row(draws, pattern, memory.arc, field.survey, row,
                    &memory.mines[row * pattern.columns]);
  });

  // Sources are numbered with the mines first, and then the clutter.
  const int mines = field.mine_count();
  const int clutter =
      laying::poisson(draws, field.survey.clutter_density * window.area(), memory.most_clutter);
  team.for_each_index(mines + clutter, [&](int source) SORTIE_LAMBDA {
    if (source < mines && !memory.mines[source].detected) return;
    const Randoms randoms = source < mines ? laying::detection_randoms(draws, field.slot_of(source))
                                           : Randoms(draws, Purpose::kClutter, 0, source - mines);
    memory.shuffle[Team::claim(&field.survey.count)] = sort_key(randoms.word(2), source);
  });
  team.sort(memory.shuffle, field.survey.count);
  team.for_each_index(field.survey.count, [&](int point) SORTIE_LAMBDA {
    const int source = index_in(memory.shuffle[point]);
    if (source < mines) {
      memory.points[point] = memory.mines[source].place;
      memory.labels[point] = field.slot_of(source);
    } else {
      const Randoms randoms(draws, Purpose::kClutter, 0, source - mines);
      memory.points[point] =
          window.low +
          (window.high - window.low).cwiseProduct(Vec(randoms.uniform(0), randoms.uniform(1)));
      memory.labels[point] = {};
    }
  });
  team.once([&]() SORTIE_LAMBDA { field.truth.points = field.survey.count; });
}

}  // namespace sortie::minefield
