#pragma once

// Any sensor and any stopping rule, tabulated along the distance to the cell.

#include <array>
#include <cstddef>
#include <cstdint>

#include "kernels/missions/search/belief/risk_table.hpp"

namespace sortie {

/// Bins of the squared distance, 256 to an octave, which a float's own bits locate. So a distance
/// is rounded by at most 0.2%, or near zero by 0.6% of a cell.
struct DistanceBins {
  static constexpr int kShift = math::kFractionBits - 8;

  float offset = 0;  // A power of two that is added, so that there is a first octave.
  int count = 0;

  template <class Float>
  [[nodiscard]] SORTIE_INLINE auto of(Float distance_squared) const {
    const auto bin =
        (float_bits(distance_squared + offset) + ((1 << (kShift - 1)) - float_bits(offset))) >>
        kShift;
    return min(bin, decltype(bin)(count - 1));
  }

  /// What a bin stands for. Cells' centres are whole squares apart, so it is one if it holds one.
  [[nodiscard]] SORTIE_INLINE float squared_at(int bin) const {
    const float middle = float_from_bits(float_bits(offset) + (bin << kShift)) - offset;
    const float whole = ::floorf(middle + 0.5F);
    return of(whole) == bin ? whole : middle;
  }
};

/// How often the true sensor errs, and what the vehicle makes of each answer, in its belief's
/// units.
struct SensorTable {
  struct Look {
    std::array<std::int32_t, 2> error_below;  // Over empty ground, and over an object.
    std::array<std::int32_t, 2>
        evidence;  // The size of the log-likelihood ratio of no, and of yes.

    [[nodiscard]] SORTIE_INLINE std::int32_t ratio(bool says_yes) const {
      return says_yes ? evidence[1] : -evidence[0];
    }
  };

  DistanceBins bins;
  Table<Look> looks;
  Table<std::uint8_t> informs;  // 0 in the bins where a look says next to nothing.
  /// For a whole tile to fetch at once: the bins of empty ground, and then those of an object. Each
  /// is the high half of `error_below`, over the 16-bit ratio of the right answer.
  Table<std::int32_t> packed{};
  bool is_symmetric = false;  // Both truths err alike, and both answers weigh the same.

  [[nodiscard]] SORTIE_INLINE const Look& at(const std::byte* tables,
                                             float distance_squared) const {
    return looks.in(tables)[bins.of(distance_squared)];
  }
  [[nodiscard]] SORTIE_INLINE bool informs_at(const std::byte* tables,
                                              float distance_squared) const {
    return informs.in(tables)[bins.of(distance_squared)] != 0;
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
