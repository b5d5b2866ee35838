#pragma once

// The risk rule of equations (10) to (16) as a table: another look pays while |ℓ| is below a bound
// that depends on the look's evidence and its cost alone.

#include <cstddef>
#include <cstdint>

#include "kernels/belief/log_odds.hpp"
#include "kernels/core/flight.hpp"

namespace sortie {

/// A place between two nodes of a table.
struct AxisPoint {
  int node = 0;
  float fraction = 0;

  [[nodiscard]] SORTIE_INLINE float interpolate(const float* values) const {
    return multiply_add(values[node + 1] - values[node], fraction, values[node]);
  }
};

/// An axis with 2^kBits evenly spaced nodes in each octave, so a float's own bits locate it.
template <int kBits>
struct OctaveAxis {
  static constexpr int kShift = math::kFractionBits - kBits;

  int first = 0;
  int nodes = 0;

  SORTIE_INLINE static OctaveAxis spanning(float low, float high) {
    const int first = float_bits(low) >> kShift;
    return {.first = first, .nodes = (float_bits(high) >> kShift) - first + 2};
  }

  [[nodiscard]] SORTIE_INLINE float value_at(int node) const {
    return float_from_bits((first + node) << kShift);
  }

  /// Values beyond the axis, which rounding can produce, count as its ends.
  [[nodiscard]] SORTIE_INLINE AxisPoint locate(float value) const {
    const int bits =
        lesser(greater(float_bits(value) - (first << kShift), 0), ((nodes - 1) << kShift) - 1);
    return {.node = bits >> kShift,
            .fraction = to_float(bits & ((1 << kShift) - 1)) * (1.0F / (1 << kShift))};
  }
};

struct RiskTable {
  using EvidenceAxis = OctaveAxis<6>;
  using CostAxis = OctaveAxis<4>;

  EvidenceAxis evidences;
  CostAxis costs;
  Table<float> bounds;  // A row of evidences for each cost.

  [[nodiscard]] SORTIE_INLINE bool another_look_pays(const std::byte* tables, LogOdds belief,
                                                     LogOdds evidence, AxisPoint cost) const {
    return to_float(magnitude(belief)) < bound(tables, evidence, cost);
  }

  /// It is negative where no look pays, so that interpolation finds where that begins.
  [[nodiscard]] SORTIE_INLINE float bound(const std::byte* tables, LogOdds evidence,
                                          AxisPoint cost) const {
    const float* row = bounds.in(tables) + static_cast<std::ptrdiff_t>(cost.node) * evidences.nodes;
    const AxisPoint point = evidences.locate(to_float(evidence));
    const float cheaper = point.interpolate(row);
    return multiply_add(point.interpolate(row + evidences.nodes) - cheaper, cost.fraction, cheaper);
  }
};

}  // namespace sortie
