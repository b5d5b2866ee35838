#pragma once

// The integer sums that all statistics rest on. They are exact for up to 2^40 missions, so they
// merge to the same bits in any order, on any processor.

#include <cstddef>
#include <cstdint>

#include "kernels/core/work_item.hpp"

namespace sortie {

/// A metric's values fall into bins by their sign, exponent and first 8 fraction bits. Bins are
/// ordered as their values are, and each is at most 1/256 of its values wide.
using Bin = std::int32_t;
inline constexpr int kResidualBits = 44;
inline constexpr std::uint64_t kResidualMask = (std::uint64_t{1} << kResidualBits) - 1;

inline constexpr Bin kFirstAbsentBin =
    0x7FF << (52 - kResidualBits);  // No finite value is here or above.

SORTIE_INLINE Bin bin_of(double value) {
  const auto bits = same_bits<std::uint64_t>(value);
  const auto bin = static_cast<Bin>((bits << 1) >> (kResidualBits + 1));
  return value < 0 ? -bin : bin;
}

/// The values in one bin, through their residuals: the bits that the bin leaves open.
struct BinSums {
  Uint128 residuals = 0;
  Uint128 squares = 0;
  std::uint64_t count = 0;
  std::uint64_t least = kResidualMask;
  std::uint64_t most = 0;

  bool operator==(const BinSums&) const = default;

  SORTIE_INLINE static BinSums of(double value, std::uint32_t count = 1) {
    const std::uint64_t residual = same_bits<std::uint64_t>(value) & kResidualMask;
    const Uint128 residuals = Uint128{residual} * count;
    return {.residuals = residuals,
            .squares = residuals * residual,
            .count = count,
            .least = residual,
            .most = residual};
  }

  SORTIE_INLINE friend BinSums operator+(const BinSums& a, const BinSums& b) {
    return {.residuals = a.residuals + b.residuals,
            .squares = a.squares + b.squares,
            .count = a.count + b.count,
            .least = min(a.least, b.least),
            .most = max(a.most, b.most)};
  }
};

/// The samples of one curve at one point.
struct CurveSums {
  Uint128 samples = 0;
  Uint128 squares = 0;
  std::uint64_t square_overflows = 0;  // How many times `squares` has wrapped.

  bool operator==(const CurveSums&) const = default;

  SORTIE_INLINE static CurveSums of(CurveSample sample) {
    return {.samples = sample, .squares = Uint128{sample} * sample};
  }

  SORTIE_INLINE friend CurveSums operator+(const CurveSums& a, const CurveSums& b) {
    const Uint128 squares = a.squares + b.squares;
    return {.samples = a.samples + b.samples,
            .squares = squares,
            .square_overflows = a.square_overflows + b.square_overflows +
                                static_cast<std::uint64_t>(squares < a.squares)};
  }
};
static_assert(sizeof(CurveSums) == kWordsOfCurveSums * sizeof(CurveSample));

}  // namespace sortie
