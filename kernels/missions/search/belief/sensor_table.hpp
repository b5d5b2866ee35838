#pragma once

// Any sensor and any stopping rule, tabulated along the distance to the cell.

#include <cstddef>
#include <cstdint>

#include "kernels/missions/search/belief/risk_table.hpp"

namespace sortie {

/// How often the true sensor errs, and what the vehicle makes of each answer.
struct SensorTable {
  static constexpr int kBins = 2048;

  float bins_per_cell = 0;
  Table<std::int32_t> error_below;  // The bins of empty ground, and then those of an object.
  Table<LogOdds> ratios;            // The bins of a no, and then those of a yes.
  Table<std::int32_t> informs;      // 0 in the bins where a look says next to nothing.

  template <class Float>
  [[nodiscard]] SORTIE_INLINE auto bin_at(Float distance_squared) const {
    return truncate(min(square_root(distance_squared) * bins_per_cell + 0.5F, Float(kBins - 1)));
  }

  [[nodiscard]] SORTIE_INLINE bool informs_at(const std::byte* tables,
                                              float distance_squared) const {
    return informs.in(tables)[bin_at(distance_squared)] != 0;
  }

  /// The log-likelihood ratio of what one look says.
  template <class Float, class Mask, class Int>
  [[nodiscard]] SORTIE_INLINE Int outcome(const std::byte* tables, Float distance_squared,
                                          Mask truth, Int draw) const {
    const Int bin = bin_at(distance_squared);
    const Mask says_yes =
        truth != (draw < gather(error_below.in(tables), bin + only_if(truth, Int(kBins))));
    return gather(ratios.in(tables), bin + only_if(says_yes, Int(kBins)));
  }
};

struct RuleTable {
  using CostAxis = OctaveAxis<2>;
  static constexpr int kNodes = 17;  // From no distance to the gate.

  float nodes_per_cell = 0;
  CostAxis costs;
  Table<float> lower, upper;

  [[nodiscard]] SORTIE_INLINE Bounds at(const std::byte* tables, float distance_squared,
                                        float cost) const {
    const float place = min(square_root(distance_squared) * nodes_per_cell, kNodes - 1.0F);
    const int node = min(truncate(place), kNodes - 2);
    const AxisPoint column{.node = node, .fraction = place - to_float(node)};
    const AxisPoint row = costs.locate(cost);
    return {.lower = interpolate(lower.in(tables), kNodes, column, row),
            .upper = interpolate(upper.in(tables), kNodes, column, row)};
  }
};

}  // namespace sortie
