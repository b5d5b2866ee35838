#pragma once

// What a study fixes about its fields. Each number is a range, from which every field draws anew.

#include <array>
#include <cstddef>
#include <cstdint>

#include "kernels/core/draws.hpp"
#include "kernels/core/special.hpp"

namespace sortie::minefield {

/// The order is part of the results: a setting's draw depends on its place here.
enum class Setting : std::uint8_t {
  kSpacing,
  kRowSpacing,
  kShift,
  kShiftRatio,
  kHeadingDeg,
  kOriginX,
  kOriginY,
  kTurnDeg,
  kRows,
  kColumns,
  kStepNoise,
  kTurnNoiseDeg,
  kPlacementNoise,
  kWindowLeft,
  kWindowBottom,
  kWindowRight,
  kWindowTop,
  kWindowColumns,
  kWindowCentreColumn,
  kWindowSide,
  kDetectionProbability,
  kClutterDensity,
  kMinSpacing,
  kMaxSpacing,
  kMaxTurnDeg,
  kMinColumns,
  kMaxColumns,
  kMaxRows,
  kHeadingCells,
  kTurnCells,
  kAnchors,
  kHiddenColumns,
  kRefined,
  kClimbed,
  kPolishSweeps,
  kMapCell,
  kShear,
  kStartNoise,
  kHeadingNoiseDeg,
  kGapNoise,
  kSlipNoise,
  kCount
};

inline constexpr auto kSettings = static_cast<std::size_t>(Setting::kCount);

struct Range {
  double low = 0, high = 0;
  bool is_whole = false;  // Then both ends are included.
};

enum class WindowRule : std::uint8_t { kGiven, kFirstColumns, kAroundSlot };
enum class Model : std::uint8_t { kDrift, kNoDrift };
enum class Uncertainty : std::uint8_t { kMixture, kLaplace, kPlugIn };

struct Scenario {
  std::array<Range, kSettings> ranges{};
  bool shift_is_given = false;  // Or else it is a share of the spacing, of either sign.
  bool alternating = false;
  bool blind = false;
  WindowRule window = WindowRule::kFirstColumns;
  Model model = Model::kDrift;
  Uncertainty uncertainty = Uncertainty::kMixture;

  SORTIE_INLINE Range& operator[](Setting setting) {
    return ranges[static_cast<std::size_t>(setting)];
  }
  SORTIE_INLINE const Range& operator[](Setting setting) const {
    return ranges[static_cast<std::size_t>(setting)];
  }
};

/// Four random words, and what can be made of them.
class Randoms {
 public:
  SORTIE_INLINE Randoms(const Draws& draws, Purpose purpose, int step, int place)
      : block_(draws.block(purpose, step, as_unsigned(place))) {}

  /// Strictly between 0 and 1.
  [[nodiscard]] SORTIE_INLINE double uniform(int index) const {
    return (word(index) + 0.5) * 0x1p-32;
  }

  /// Two independent standard normals from words 2·pair and 2·pair + 1, by Box and Muller.
  [[nodiscard]] SORTIE_INLINE std::array<double, 2> normals(int pair) const {
    const double radius = ::sqrt(-2 * math::log(uniform(2 * pair)));
    const math::CosSin angle = math::cos_sin(2 * math::kPi * uniform(2 * pair + 1));
    return {radius * angle.cos, radius * angle.sin};
  }

  [[nodiscard]] SORTIE_INLINE std::uint32_t word(int index) const {
    if (index < 2) return index == 0 ? block_.a : block_.b;
    return index == 2 ? block_.c : block_.d;
  }

 private:
  PhiloxBlock<std::uint32_t> block_;
};

/// A value for each setting.
class Values {
 public:
  /// The top of each range.
  SORTIE_INLINE explicit Values(const Scenario& scenario) {
    for (std::size_t index = 0; index < values_.size(); ++index)
      values_[index] = scenario.ranges[index].high;
  }

  /// One field's own.
  SORTIE_INLINE Values(const Scenario& scenario, const Draws& draws) {
    for (std::size_t index = 0; index < values_.size(); ++index) {
      const auto [low, high, is_whole] = scenario.ranges[index];
      const Randoms randoms(draws, Purpose::kSettings, 0, static_cast<int>(index));
      values_[index] = low + (high - low + (is_whole ? 1 : 0)) * randoms.uniform(0);
    }
  }

  [[nodiscard]] SORTIE_INLINE double number(Setting setting) const {
    return values_[static_cast<std::size_t>(setting)];
  }
  [[nodiscard]] SORTIE_INLINE double radians(Setting setting) const {
    return number(setting) * math::kDegree;
  }
  [[nodiscard]] SORTIE_INLINE int whole(Setting setting) const {
    return static_cast<int>(number(setting));
  }

 private:
  std::array<double, kSettings> values_{};
};

}  // namespace sortie::minefield
