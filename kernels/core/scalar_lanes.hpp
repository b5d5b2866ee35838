#pragma once

// The lane operations for a single lane: what a GPU thread holds, and what all lanes of a team
// agree on. cpu/vector_lanes.hpp gives the same names to vectors, so a formula is written once for
// both. Each is exactly rounded, so it gives the same bits on every processor.

#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

#include "kernels/core/portability.hpp"

namespace sortie {

template <class T>
concept Scalar = std::is_arithmetic_v<T>;

/// {make(0), make(1), ...}. Lanes have no value by default, so an array of them is made whole.
template <std::size_t kCount, class Make>
SORTIE_INLINE auto generated(const Make& make) {
  return [&]<std::size_t... kIndex>(std::index_sequence<kIndex...>) SORTIE_LAMBDA {
    return std::array<decltype(make(0)), kCount>{make(kIndex)...};
  }(std::make_index_sequence<kCount>());
}

template <std::size_t kCount, class T>
SORTIE_INLINE std::array<T, kCount> filled(T value) {
  return generated<kCount>([&](std::size_t /*index*/) SORTIE_LAMBDA { return value; });
}

template <Scalar T>
SORTIE_INLINE T select(bool condition, T yes, T no) {
  return condition ? yes : no;
}

template <Scalar T>
SORTIE_INLINE T only_if(bool condition, T value) {
  return condition ? value : T{};
}

template <Scalar T>
SORTIE_INLINE T min(T a, T b) {
  return b < a ? b : a;
}

template <Scalar T>
SORTIE_INLINE T max(T a, T b) {
  return a < b ? b : a;
}

SORTIE_INLINE std::int32_t abs(std::int32_t value) { return value < 0 ? -value : value; }
SORTIE_INLINE std::int32_t count_if(std::int32_t count, bool condition) {
  return count + static_cast<std::int32_t>(condition);
}

/// a·b + c with one rounding.
SORTIE_INLINE float multiply_add(float a, float b, float c) { return ::fmaf(a, b, c); }
SORTIE_INLINE double multiply_add(double a, double b, double c) { return ::fma(a, b, c); }

SORTIE_INLINE float square_root(float value) { return ::sqrtf(value); }
SORTIE_INLINE double square_root(double value) { return ::sqrt(value); }

template <Scalar T>
SORTIE_INLINE T gather(const T* table, std::int32_t index) {
  return table[index];
}
template <Scalar T>
SORTIE_INLINE void store_lanes(T* first, T value) {
  *first = value;
}
/// Each lane's four values, one lane after another.
SORTIE_INLINE void store_fours(float* first, float a, float b, float c, float d) {
  first[0] = a;
  first[1] = b;
  first[2] = c;
  first[3] = d;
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

// Words that have room for their 64-bit products, which one lane always has.
SORTIE_INLINE std::uint32_t widened(std::uint32_t word) { return word; }
SORTIE_INLINE std::uint32_t narrowed(std::uint32_t word) { return word; }
SORTIE_INLINE std::uint64_t full_product(std::uint32_t a, std::uint32_t b) {
  return std::uint64_t{a} * b;
}
SORTIE_INLINE std::uint32_t high_half(std::uint64_t product) {
  return static_cast<std::uint32_t>(product >> 32);
}
SORTIE_INLINE std::uint32_t low_half(std::uint64_t product) {
  return static_cast<std::uint32_t>(product);
}

SORTIE_INLINE bool any_lane(bool condition) { return condition; }

// These are written once, for a single lane and for vectors.

/// A mask of the kind that comparing two Reals gives.
template <class Real>
SORTIE_INLINE auto no_lanes() {
  return Real(1.0F) < Real(0.0F);
}

/// `value`, kept from 0 to `most`. A NaN gives 0, where `min` and `max` would differ between
/// processors.
template <class Real, Scalar T>
SORTIE_INLINE Real clamped(Real value, T most) {
  return only_if(value > T{0}, select(value < most, value, Real(most)));
}

/// Where vectors can, it is one of four that are gathered at once. The compiler merges those calls.
template <int kField, int kCount, Scalar T, class Int>
SORTIE_INLINE auto gather_field(const T* fields, Int first) {
  if constexpr (kCount >= 4 && requires { gather_four(fields, first); }) {
    constexpr int kFirstOfFour = kField < kCount - 4 ? kField / 4 * 4 : kCount - 4;
    return gather_four(fields + kFirstOfFour, first)[kField - kFirstOfFour];
  } else {
    return gather(fields + kField, first);
  }
}

/// Each lane's element of a table of structs, whose fields are all of type T.
template <template <class> class Fields, Scalar T, class Int>
SORTIE_INLINE auto gather_fields(const Fields<T>* table, Int index) {
  if constexpr (Scalar<Int>) {
    return table[index];
  } else {
    constexpr int kCount = sizeof(Fields<T>) / sizeof(T);
    const T* fields = reinterpret_cast<const T*>(table);
    const Int first = index * kCount;
    return [&]<std::size_t... kField>(std::index_sequence<kField...>) SORTIE_LAMBDA {
      return Fields<decltype(gather(fields, first))>{
          gather_field<kField, kCount>(fields, first)...};
    }(std::make_index_sequence<kCount>());
  }
}

}  // namespace sortie
