#pragma once

// The risk rule of equations (10) to (16) as a table: another look pays while |ℓ| is below a bound
// that depends on the look's evidence and its cost alone.

#include <cstddef>
#include <cstdint>

#include "kernels/core/work_item.hpp"
#include "kernels/missions/search/belief/log_odds.hpp"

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
        min(max(float_bits(value) - (first << kShift), 0), ((nodes - 1) << kShift) - 1);
    return {.node = bits >> kShift,
            .fraction = to_float(bits & ((1 << kShift) - 1)) * (1.0F / (1 << kShift))};
  }
};

/// Another look pays while the belief is strictly between these. They cross where no look pays, so
/// that interpolation finds where that begins.
struct Bounds {
  float lower = 0, upper = 0;

  [[nodiscard]] SORTIE_INLINE bool hold(std::int32_t belief) const {
    return min(to_float(belief) - lower, upper - to_float(belief)) > 0;
  }
};

/// Interpolates in a table that has a row of `columns` values for each cost.
SORTIE_INLINE float interpolate(const float* values, int columns, AxisPoint column,
                                AxisPoint cost) {
  const float* row = values + static_cast<std::ptrdiff_t>(cost.node) * columns;
  const float cheaper = column.interpolate(row);
  return multiply_add(column.interpolate(row + columns) - cheaper, cost.fraction, cheaper);
}

struct RiskTable {
  using EvidenceAxis = OctaveAxis<6>;
  using CostAxis = OctaveAxis<4>;

  EvidenceAxis evidences;
  CostAxis costs;
  Table<float> bounds;

  [[nodiscard]] SORTIE_INLINE Bounds at(const std::byte* tables, float evidence, float cost) const {
    const float bound = interpolate(bounds.in(tables), evidences.nodes, evidences.locate(evidence),
                                    costs.locate(cost));
    return {.lower = -bound, .upper = bound};
  }
};

}  // namespace sortie
