#include "host/layout/model/shape.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "host/base/median.hpp"

namespace sortie::layout {
namespace {

using minefield::kHeading;
using minefield::kRowSpacing;
using minefield::kSpacing;

// A value that the user gives agrees within three standard errors, or within these.
constexpr double kSpacingTolerance = 0.05;
constexpr double kHeadingTolerance = 3 * math::kDegree;
/// A curvature that persists turns a row about as far as a random walk of three times its size.
constexpr double kPersistentTurn = 9;

struct Estimate {
  double value, error;
};

/// The posterior mean and standard deviation of σ times the root of some function of the ratios.
template <class Ratio>
Estimate noise_term(const std::vector<NoiseModel>& posterior, const Ratio& ratio) {
  double mean = 0;
  double squares = 0;
  for (const NoiseModel& model : posterior) {
    const double variance = model.placement_variance * ratio(model.ratios);
    mean += model.weight * std::sqrt(variance);
    squares += model.weight * variance;
  }
  return {.value = mean, .error = std::sqrt(std::max(squares - mean * mean, 0.0))};
}

void estimate_noise(Kind kind, std::size_t finds, const Process& process, Shape& shape) {
  const auto estimate = [&](double minefield::Noise::* term, Axis axis, double unit,
                            const auto& ratio) {
    const auto [value, error] = noise_term(process.posterior(axis), ratio);
    shape.noise.*term = value / unit;
    shape.noise_errors.*term = error / unit;
  };
  using minefield::Noise;
  const double step = shape.pattern.spacing;
  // Across the rows, since along them it is hard to tell from the error of a step.
  estimate(&Noise::placement, kAcross, 1, [](Ratios /*ratios*/) { return 1.0; });
  shape.noise_errors.placement =
      std::hypot(shape.noise_errors.placement, shape.noise.placement / std::sqrt(2.0 * finds));
  if (kind == Kind::kFamily) {
    estimate(&Noise::step, kAlong, 1, [](Ratios ratios) { return ratios.own; });
    // Mines that scatter far more along a row than across it were laid at irregular intervals.
    const double along =
        noise_term(process.posterior(kAlong), [](Ratios /*ratios*/) { return 1.0; }).value;
    if (along > 2 * shape.noise.placement)
      shape.noise.step = std::hypot(shape.noise.step, std::numbers::sqrt2 * along);
    estimate(&Noise::turn, kAcross, step,
             [](Ratios ratios) { return ratios.own + kPersistentTurn * ratios.shared; });
  } else {
    estimate(&Noise::start, kAlong, 1, [](Ratios ratios) { return ratios.own; });
    estimate(&Noise::turn, kAcross, step, [](Ratios ratios) { return ratios.shared; });
  }
}

/// Each row gives the step and the heading with the error of a line through its finds.
void estimate_step_errors(std::span<const Member> members, Shape& shape) {
  const minefield::Noise& noise = shape.noise;
  Vec precision = Vec::Zero();
  for (const std::span<const Member> row : rows_of(members)) {
    const double span = row.back().slot.column - row.front().slot.column;
    if (span == 0) continue;
    const double of_line = 12 * math::square(noise.placement / (span + 1)) / row.size();
    precision +=
        Vec(of_line + math::square(noise.step) / span,
            of_line / math::square(shape.pattern.spacing) + math::square(noise.turn) * span / 3)
            .cwiseInverse();
  }
  shape.pattern_errors(kSpacing) = 1 / std::sqrt(precision(kAlong));
  shape.pattern_errors(kHeading) = 1 / std::sqrt(precision(kAcross));
}

/// A family's rows may have any gaps, so its row spacing is their median. Rows that nearly
/// continue each other are not counted as side by side.
void estimate_gaps(const Trend& trend, Shape& shape) {
  constexpr double kLeastGap = 0.15;  // In steps.
  std::vector<double> gaps;
  for (std::size_t row = 1; row < trend.starts.size(); ++row) {
    const double gap = trend.in_steps(trend.starts[row] - trend.starts[row - 1]).y();
    if (gap > kLeastGap) gaps.push_back(gap * shape.pattern.spacing);
  }
  if (gaps.empty()) return;
  shape.pattern.row_spacing = median_of(gaps);
  double squares = 0;
  for (const double gap : gaps) squares += math::square(gap - shape.pattern.row_spacing);
  const auto count = static_cast<double>(gaps.size());
  shape.noise.gap = std::sqrt(squares / std::max(count - 1, 1.0));
  shape.noise_errors.gap = shape.noise.gap / std::sqrt(2 * count);
  shape.pattern_errors(kRowSpacing) =
      std::max(shape.noise.gap, shape.noise.placement) / std::sqrt(count);
}

}  // namespace

Shape shape_of(Kind kind, std::span<const Member> members, const Trend& trend,
               const Process& process) {
  const double step = trend.step.norm();
  const Member& furthest =
      *std::ranges::max_element(members, {}, [](const Member& each) { return each.slot.column; });
  Shape shape{.pattern = {.origin = trend.at({0, 0}),
                          .heading = std::atan2(trend.step.y(), trend.step.x()),
                          .spacing = step,
                          .row_spacing = NAN,
                          .shift = 0,
                          .turn = 0,
                          .rows = members.back().slot.row + 1,
                          .columns = furthest.slot.column + 1},
              .noise = {},
              .pattern_errors = minefield::ParameterVector::Constant(NAN),
              .noise_errors = {}};
  estimate_noise(kind, members.size(), process, shape);
  estimate_step_errors(members, shape);
  if (kind == Kind::kFamily) {
    estimate_gaps(trend, shape);
  } else {
    const Vec row_step = trend.in_steps(trend.row_step) * step;
    shape.pattern.shear = row_step.x();
    shape.pattern.row_spacing = row_step.y();
    const double rows = shape.pattern.rows;
    const double of_row =
        std::hypot(shape.noise.placement * std::sqrt(rows / members.size()), shape.noise.start);
    shape.pattern_errors(kRowSpacing) = shape.pattern_errors(minefield::kShear) =
        of_row * std::sqrt(12 / (rows * (rows * rows - 1)));
  }
  return shape;
}

std::vector<minefield::Parameter> disagreements(const Shape& shape, const minefield::Prior& known) {
  const minefield::ParameterVector fitted = shape.pattern.parameters();
  std::vector<minefield::Parameter> differing;
  for (const minefield::Parameter each : {kSpacing, kRowSpacing, kHeading}) {
    if (!known.pins(each)) continue;
    const double apart = fitted(each) - known.value(each);
    const bool agrees = each == kHeading
                            ? std::abs(std::remainder(apart, math::kPi)) <=
                                  std::fmax(kHeadingTolerance, 3 * shape.pattern_errors(each))
                            : std::abs(apart) <= std::fmax(kSpacingTolerance * fitted(each),
                                                           3 * shape.pattern_errors(each));
    if (!agrees) differing.push_back(each);
  }
  return differing;
}

}  // namespace sortie::layout
