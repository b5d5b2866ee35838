#pragma once

// The lane operations for a single lane: what a GPU thread holds, and what all lanes of a team
// agree on. cpu/vector_lanes.hpp gives the same names to vectors, so a formula is written once for
// both. Each is exactly rounded, so it gives the same bits on every processor.

#include <cmath>
#include <cstdint>
#include <type_traits>

#include "kernels/core/portability.hpp"

namespace sortie {

template <class T>
concept Scalar = std::is_arithmetic_v<T>;

template <Scalar T>
SORTIE_INLINE T select(bool condition, T yes, T no) {
  return condition ? yes : no;
}

template <Scalar T>
SORTIE_INLINE T only_if(bool condition, T value) {
  return condition ? value : T{};
}

template <Scalar T>
SORTIE_INLINE T lesser(T a, T b) {
  return b < a ? b : a;
}

template <Scalar T>
SORTIE_INLINE T greater(T a, T b) {
  return a < b ? b : a;
}

SORTIE_INLINE std::int32_t magnitude(std::int32_t value) { return value < 0 ? -value : value; }
SORTIE_INLINE std::int32_t count_if(std::int32_t count, bool condition) {
  return count + static_cast<std::int32_t>(condition);
}

/// a·b + c with one rounding.
SORTIE_INLINE float multiply_add(float a, float b, float c) { return ::fmaf(a, b, c); }

SORTIE_INLINE float square_root(float value) { return ::sqrtf(value); }

SORTIE_INLINE std::int32_t gather(const std::int32_t* table, std::int32_t index) {
  return table[index];
}

SORTIE_INLINE float to_float(std::int32_t value) { return static_cast<float>(value); }
SORTIE_INLINE std::int32_t truncate(float value) { return static_cast<std::int32_t>(value); }
SORTIE_INLINE std::int32_t float_bits(float value) { return same_bits<std::int32_t>(value); }
SORTIE_INLINE float float_from_bits(std::int32_t bits) { return same_bits<float>(bits); }
SORTIE_INLINE std::int32_t as_signed(std::uint32_t value) {
  return static_cast<std::int32_t>(value);
}
SORTIE_INLINE std::uint32_t as_unsigned(std::int32_t value) {
  return static_cast<std::uint32_t>(value);
}

SORTIE_INLINE bool any_lane(bool condition) { return condition; }

/// Calls `visit` with the index of each lane where `condition` holds.
template <class Visit>
SORTIE_INLINE void for_each_lane(bool condition, const Visit& visit) {
  if (condition) visit(0);
}

}  // namespace sortie
