#pragma once

// The lane operations of core/scalar_lanes.hpp, for the vectors of the instruction set that this
// file is being compiled for.

#include <hwy/highway.h>

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "kernels/core/scalar_lanes.hpp"
#include "kernels/core/team.hpp"

namespace sortie::cpu::SORTIE_ISA {

namespace hn = hwy::HWY_NAMESPACE;

template <class T>
using Tag = hn::CappedTag<T, kMostLanes>;
inline constexpr int kLanes = static_cast<int>(hn::MaxLanes(Tag<std::int32_t>()));

struct Mask {
  hn::Mask<Tag<std::int32_t>> raw;

  template <class T>
  [[nodiscard]] SORTIE_INLINE auto as() const {
    return hn::RebindMask(Tag<T>(), raw);
  }

  SORTIE_INLINE friend Mask operator&&(Mask a, Mask b) { return {hn::And(a.raw, b.raw)}; }
  SORTIE_INLINE friend Mask operator||(Mask a, Mask b) { return {hn::Or(a.raw, b.raw)}; }
  SORTIE_INLINE friend Mask operator!=(Mask a, Mask b) { return {hn::Xor(a.raw, b.raw)}; }
  SORTIE_INLINE friend Mask operator==(Mask a, Mask b) { return !(a != b); }
  SORTIE_INLINE Mask operator!() const { return {hn::Not(raw)}; }
};

template <class T>
struct Lanes {
  using Raw = hn::Vec<Tag<T>>;
  Raw raw;

  SORTIE_INLINE Lanes(Raw vector) : raw(vector) {}
  SORTIE_INLINE Lanes(T value) : raw(hn::Set(Tag<T>(), value)) {}

  SORTIE_INLINE friend Lanes operator+(Lanes a, Lanes b) { return hn::Add(a.raw, b.raw); }
  SORTIE_INLINE friend Lanes operator-(Lanes a, Lanes b) { return hn::Sub(a.raw, b.raw); }
  SORTIE_INLINE friend Lanes operator*(Lanes a, Lanes b) { return hn::Mul(a.raw, b.raw); }
  SORTIE_INLINE friend Lanes operator/(Lanes a, Lanes b) { return hn::Div(a.raw, b.raw); }
  SORTIE_INLINE friend Lanes operator&(Lanes a, Lanes b) { return hn::And(a.raw, b.raw); }
  SORTIE_INLINE friend Lanes operator|(Lanes a, Lanes b) { return hn::Or(a.raw, b.raw); }
  SORTIE_INLINE friend Lanes operator^(Lanes a, Lanes b) { return hn::Xor(a.raw, b.raw); }
  SORTIE_INLINE Lanes operator-() const { return hn::Neg(raw); }
  SORTIE_INLINE Lanes operator~() const { return hn::Not(raw); }
  SORTIE_INLINE Lanes operator<<(int bits) const { return hn::ShiftLeftSame(raw, bits); }
  SORTIE_INLINE Lanes operator>>(int bits) const { return hn::ShiftRightSame(raw, bits); }

  SORTIE_INLINE friend Mask operator==(Lanes a, Lanes b) { return mask(hn::Eq(a.raw, b.raw)); }
  SORTIE_INLINE friend Mask operator<(Lanes a, Lanes b) { return mask(hn::Lt(a.raw, b.raw)); }
  SORTIE_INLINE friend Mask operator>(Lanes a, Lanes b) { return b < a; }
  SORTIE_INLINE friend Mask operator>=(Lanes a, Lanes b) { return b <= a; }
  SORTIE_INLINE friend Mask operator<=(Lanes a, Lanes b) {
    if constexpr (std::is_floating_point_v<T>) {
      return mask(hn::Le(a.raw, b.raw));
    } else {
      return !(b < a);
    }
  }

  SORTIE_INLINE friend Lanes select(Mask condition, Lanes yes, Lanes no) {
    return hn::IfThenElse(condition.as<T>(), yes.raw, no.raw);
  }
  SORTIE_INLINE friend Lanes only_if(Mask condition, Lanes value) {
    return hn::IfThenElseZero(condition.as<T>(), value.raw);
  }
  SORTIE_INLINE friend Lanes min(Lanes a, Lanes b) { return hn::Min(a.raw, b.raw); }
  SORTIE_INLINE friend Lanes max(Lanes a, Lanes b) { return hn::Max(a.raw, b.raw); }

 private:
  SORTIE_INLINE static Mask mask(hn::Mask<Tag<T>> condition) {
    return {hn::RebindMask(Tag<std::int32_t>(), condition)};
  }
};

using Int = Lanes<std::int32_t>;
using Word = Lanes<std::uint32_t>;
using Float = Lanes<float>;

/// For what an instruction set has no instruction for.
template <class T>
SORTIE_INLINE std::array<T, kLanes> to_array(Lanes<T> value) {
  std::array<T, kLanes> lanes;
  hn::StoreU(value.raw, Tag<T>(), lanes.data());
  return lanes;
}

SORTIE_INLINE Int abs(Int value) { return hn::Abs(value.raw); }
SORTIE_INLINE Int count_if(Int count, Mask condition) {
#if HWY_TARGET <= HWY_AVX3
  return select(condition, count + 1, count);
#else
  return count - Int(hn::VecFromMask(Tag<std::int32_t>(), condition.raw));
#endif
}

SORTIE_INLINE Float multiply_add(Float a, Float b, Float c) {
#if HWY_NATIVE_FMA && HWY_TARGET != HWY_SCALAR && HWY_TARGET != HWY_EMU128
  return hn::MulAdd(a.raw, b.raw, c.raw);
#else
  auto lanes = to_array(a);
  for (int lane = 0; lane < kLanes; ++lane) {
    lanes[lane] = sortie::multiply_add(lanes[lane], to_array(b)[lane], to_array(c)[lane]);
  }
  return hn::LoadU(Tag<float>(), lanes.data());
#endif
}

#if HWY_TARGET == HWY_SCALAR
SORTIE_INLINE std::uint32_t widened(Word word) { return hn::GetLane(word.raw); }
#else
/// Each word is the low half of a 64-bit lane, whose high half may hold anything.
struct WideWord {
  using Pairs = hn::Repartition<std::uint64_t, Tag<std::uint32_t>>;
  Word even, odd;

  SORTIE_INLINE static Word upper(Word pairs) {
    return hn::BitCast(Tag<std::uint32_t>(), hn::ShiftRight<32>(hn::BitCast(Pairs(), pairs.raw)));
  }

  SORTIE_INLINE friend WideWord operator^(WideWord a, WideWord b) {
    return {a.even ^ b.even, a.odd ^ b.odd};
  }
  SORTIE_INLINE friend WideWord operator^(WideWord a, std::uint32_t b) {
    return {a.even ^ b, a.odd ^ b};
  }
  SORTIE_INLINE friend WideWord high_half(WideWord a) { return {upper(a.even), upper(a.odd)}; }
  SORTIE_INLINE friend WideWord low_half(WideWord a) { return a; }

  SORTIE_INLINE friend WideWord full_product(WideWord a, Word b) {
    const Tag<std::uint32_t> words;
    return {hn::BitCast(words, hn::MulEven(a.even.raw, b.raw)),
            hn::BitCast(words, hn::MulEven(a.odd.raw, b.raw))};
  }
  SORTIE_INLINE friend Word narrowed(WideWord a) {
    return hn::OddEven(
        hn::BitCast(Tag<std::uint32_t>(), hn::ShiftLeft<32>(hn::BitCast(Pairs(), a.odd.raw))),
        a.even.raw);
  }
};

SORTIE_INLINE WideWord widened(Word word) { return {.even = word, .odd = WideWord::upper(word)}; }
#endif

SORTIE_INLINE Float square_root(Float value) { return hn::Sqrt(value.raw); }

template <class T>
SORTIE_INLINE Lanes<T> gather(const T* table, Int index) {
  return hn::GatherIndex(Tag<T>(), table, index.raw);
}
#if HWY_TARGET != HWY_SCALAR
/// Four consecutive floats from each lane's index on. Loading and transposing them is several times
/// as fast as four gathers.
SORTIE_INLINE std::array<Float, 4> gather_four(const float* table, Int index) {
  const Tag<float> floats;
  const hn::Repartition<std::uint64_t, Tag<float>> pairs;
  std::array<std::int32_t, kLanes> indices;
  hn::StoreU(index.raw, Tag<std::int32_t>(), indices.data());
  // Each block of four lanes gets the floats of its own lane number `place`.
  const auto rows = [&](int place) SORTIE_LAMBDA {
    auto all = hn::LoadDup128(floats, table + indices[place]);
#pragma GCC unroll 4
    for (int first = 4; first < kLanes; first += 4)
      all = hn::IfThenElse(hn::FirstN(floats, first), all,
                           hn::LoadDup128(floats, table + indices[first + place]));
    return all;
  };
  const std::array four{Float(rows(0)), Float(rows(1)), Float(rows(2)), Float(rows(3))};
  const auto low = [&](int first) SORTIE_LAMBDA {
    return hn::BitCast(pairs, hn::InterleaveLower(floats, four[first].raw, four[first + 1].raw));
  };
  const auto high = [&](int first) SORTIE_LAMBDA {
    return hn::BitCast(pairs, hn::InterleaveUpper(floats, four[first].raw, four[first + 1].raw));
  };
  return {hn::BitCast(floats, hn::InterleaveLower(pairs, low(0), low(2))),
          hn::BitCast(floats, hn::InterleaveUpper(pairs, low(0), low(2))),
          hn::BitCast(floats, hn::InterleaveLower(pairs, high(0), high(2))),
          hn::BitCast(floats, hn::InterleaveUpper(pairs, high(0), high(2)))};
}
#endif
template <class T>
SORTIE_INLINE void store_lanes(T* first, Lanes<T> value) {
  hn::StoreU(value.raw, Tag<T>(), first);
}
SORTIE_INLINE void store_fours(float* first, Float a, Float b, Float c, Float d) {
  hn::StoreInterleaved4(a.raw, b.raw, c.raw, d.raw, Tag<float>(), first);
}

SORTIE_INLINE Float to_float(Int value) { return hn::ConvertTo(Tag<float>(), value.raw); }
SORTIE_INLINE Int truncate(Float value) {
#if HWY_TARGET <= HWY_AVX2
  // Highway's conversion spends four more instructions on overflow, which our values never reach.
  using Native = std::int32_t __attribute__((vector_size(sizeof value)));
  return Int::Raw{
      same_bits<decltype(Int::Raw::raw)>(__builtin_convertvector(value.raw.raw, Native))};
#else
  return hn::ConvertTo(Tag<std::int32_t>(), value.raw);
#endif
}
SORTIE_INLINE Int float_bits(Float value) { return hn::BitCast(Tag<std::int32_t>(), value.raw); }
SORTIE_INLINE Float float_from_bits(Int bits) { return hn::BitCast(Tag<float>(), bits.raw); }
SORTIE_INLINE Int as_signed(Word value) { return hn::BitCast(Tag<std::int32_t>(), value.raw); }
SORTIE_INLINE Word as_unsigned(Int value) { return hn::BitCast(Tag<std::uint32_t>(), value.raw); }

SORTIE_INLINE bool any_lane(Mask condition) {
  return !hn::AllFalse(Tag<std::int32_t>(), condition.raw);
}

}  // namespace sortie::cpu::SORTIE_ISA
