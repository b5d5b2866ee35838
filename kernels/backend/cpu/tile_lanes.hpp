#pragma once

// A value for each cell of a tile, in as many of this instruction set's vectors as that takes. It
// has the operations of core/scalar_lanes.hpp and core/tile.hpp.

#include "kernels/backend/cpu/vector_lanes.hpp"
#include "kernels/core/tile.hpp"

namespace sortie::cpu::SORTIE_ISA {

template <class T>
using PartTag = hn::CappedTag<T, 64 / sizeof(T)>;
template <class T>
inline constexpr int kPartLanes = static_cast<int>(hn::MaxLanes(PartTag<T>()));

/// A few parts stay in registers only if their loop is unrolled. Many are better left in a loop.
template <int kParts, class Visit>
SORTIE_INLINE void for_each_part(const Visit& visit) {
  if constexpr (kParts <= 8) {
    [&]<int... kPart>(std::integer_sequence<int, kPart...>)
        SORTIE_LAMBDA { (visit(kPart), ...); }(std::make_integer_sequence<int, kParts>());
  } else {
    for (int part = 0; part < kParts; ++part) visit(part);
  }
}

/// A Whole whose every part is `make(part)`.
template <class Whole, class Make>
SORTIE_INLINE Whole by_parts(const Make& make) {
  Whole whole;
  for_each_part<Whole::kParts>([&](int part) SORTIE_LAMBDA { whole.parts[part] = make(part); });
  return whole;
}

// NOLINTBEGIN(bugprone-macro-parentheses)
#define SORTIE_BY_PARTS(Whole, expression) \
  by_parts<Whole>([&](int i) SORTIE_LAMBDA { return expression; })
// NOLINTEND(bugprone-macro-parentheses)

// NOLINTBEGIN(portability-simd-intrinsics): Highway passes flags through memory, which stalls.
/// For cells of so many bytes.
template <std::size_t kBytes>
struct CellMask {
  using Tag = PartTag<hwy::SignedFromSize<kBytes>>;
  static constexpr int kEach = kPartLanes<hwy::SignedFromSize<kBytes>>;
  static constexpr int kParts = kTileCells / kEach;
  hn::Mask<Tag> parts[kParts];  // NOLINT(*-c-arrays): the compiler splits these into registers.

  SORTIE_INLINE static CellMask of(Bits bits) {
    return by_parts<CellMask>([&](int part) SORTIE_LAMBDA {
#if HWY_TARGET == HWY_AVX2
      if constexpr (kBytes == 4)  // All four parts then share one broadcast.
        return hn::TestBit(hn::Set(Tag(), sortie::as_signed(bits)),
                           hn::Shl(hn::Set(Tag(), 1), hn::Iota(Tag(), part * kEach)));
#endif
      const auto bytes =
          same_bits<std::array<std::uint8_t, 8>>(std::uint64_t{bits >> (part * kEach)});
      return hn::LoadMaskBits(Tag(), bytes.data());
    });
  }
  [[nodiscard]] SORTIE_INLINE Bits bits() const {
#if HWY_TARGET <= HWY_AVX3
    if constexpr (kParts == 2) return _mm512_kunpackw(parts[1].raw, parts[0].raw);
    return parts[0].raw;
#elif HWY_TARGET == HWY_AVX2
    // Packing works within each half of a vector, so the bytes must be put back in order.
    if constexpr (kParts == 2) {
      return _mm256_movemask_epi8(_mm256_permute4x64_epi64(
          _mm256_packs_epi16(parts[0].raw, parts[1].raw), _MM_SHUFFLE(3, 1, 2, 0)));
    } else {
      const __m256i bytes = _mm256_packs_epi16(_mm256_packs_epi32(parts[0].raw, parts[1].raw),
                                               _mm256_packs_epi32(parts[2].raw, parts[3].raw));
      return _mm256_movemask_epi8(
          _mm256_permutevar8x32_epi32(bytes, _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7)));
    }
#else
    Bits all = 0;
    for_each_part<kParts>([&](int part) SORTIE_LAMBDA {
      std::array<std::uint8_t, 8> bytes{};
      hn::StoreMaskBits(Tag(), parts[part], bytes.data());
      all |= static_cast<Bits>(same_bits<std::uint64_t>(bytes)) << (part * kEach);
    });
    return all;
#endif
  }
  [[nodiscard]] SORTIE_INLINE bool any() const {
    auto either = parts[0];
    for_each_part<kParts - 1>([&](int part)
                                  SORTIE_LAMBDA { either = hn::Or(either, parts[part + 1]); });
    return !hn::AllFalse(Tag(), either);
  }

  SORTIE_INLINE friend CellMask operator&&(CellMask a, CellMask b) {
    return SORTIE_BY_PARTS(CellMask, hn::And(a.parts[i], b.parts[i]));
  }
  SORTIE_INLINE friend CellMask operator||(CellMask a, CellMask b) {
    return SORTIE_BY_PARTS(CellMask, hn::Or(a.parts[i], b.parts[i]));
  }
  SORTIE_INLINE friend CellMask operator!=(CellMask a, CellMask b) {
    return SORTIE_BY_PARTS(CellMask, hn::Xor(a.parts[i], b.parts[i]));
  }
};
// NOLINTEND(portability-simd-intrinsics)

template <class T, int kCount = kTileCells>
struct Cells {
  using Tag = PartTag<T>;
  using Mask = CellMask<sizeof(T)>;
  using Number = std::conditional_t<std::is_integral_v<T>, std::int32_t, T>;
  static constexpr int kEach = kPartLanes<T>;
  static constexpr int kParts = kCount / kEach;
  hn::Vec<Tag> parts[kParts];  // NOLINT(*-c-arrays): the compiler splits these into registers.

  Cells() = default;
  SORTIE_INLINE Cells(Number value) : Cells(filled_with(hn::Set(Tag(), static_cast<T>(value)))) {}

  SORTIE_INLINE static Cells load(const T* values) {
    return SORTIE_BY_PARTS(Cells, hn::LoadU(Tag(), values + i * kEach));
  }
  SORTIE_INLINE void store(T* values) const {
    for_each_part<kParts>(
        [&](int part) SORTIE_LAMBDA { hn::StoreU(parts[part], Tag(), values + part * kEach); });
  }
  [[nodiscard]] SORTIE_INLINE std::array<T, kCount> to_array() const {
    std::array<T, kCount> values;
    store(values.data());
    return values;
  }

  /// Combines the two halves until one value is left, in the order that a warp does.
  template <class Combine>
  [[nodiscard]] SORTIE_INLINE T fold(const Combine& combine) const {
    if constexpr (kParts > 1) {
      using Half = Cells<T, kCount / 2>;
      return SORTIE_BY_PARTS(Half, combine(parts[i], parts[i + Half::kParts])).fold(combine);
    } else {
      return fold_vector(Tag(), parts[0], combine);
    }
  }

  SORTIE_INLINE friend Cells operator+(Cells a, Cells b) {
    return SORTIE_BY_PARTS(Cells, hn::Add(a.parts[i], b.parts[i]));
  }
  SORTIE_INLINE friend Cells operator-(Cells a, Cells b) {
    return SORTIE_BY_PARTS(Cells, hn::Sub(a.parts[i], b.parts[i]));
  }
  SORTIE_INLINE friend Cells operator*(Cells a, Cells b) {
    return SORTIE_BY_PARTS(Cells, hn::Mul(a.parts[i], b.parts[i]));
  }
  SORTIE_INLINE friend Cells operator/(Cells a, Cells b) {
    return SORTIE_BY_PARTS(Cells, hn::Div(a.parts[i], b.parts[i]));
  }
  SORTIE_INLINE friend Cells operator&(Cells a, Cells b) {
    return SORTIE_BY_PARTS(Cells, hn::And(a.parts[i], b.parts[i]));
  }
  SORTIE_INLINE Cells operator-() const { return SORTIE_BY_PARTS(Cells, hn::Neg(parts[i])); }
  SORTIE_INLINE Cells operator<<(int bits) const {
    return SORTIE_BY_PARTS(Cells, hn::ShiftLeftSame(parts[i], bits));
  }
  SORTIE_INLINE Cells operator>>(int bits) const {
    return SORTIE_BY_PARTS(Cells, hn::ShiftRightSame(parts[i], bits));
  }

  SORTIE_INLINE friend Mask operator==(Cells a, Cells b) {
    return SORTIE_BY_PARTS(Mask, shared(hn::Eq(a.parts[i], b.parts[i])));
  }
  SORTIE_INLINE friend Mask operator<(Cells a, Cells b) {
    return SORTIE_BY_PARTS(Mask, shared(hn::Lt(a.parts[i], b.parts[i])));
  }
  SORTIE_INLINE friend Mask operator>(Cells a, Cells b) { return b < a; }
  /// For floats alone: the integers have no such instruction.
  SORTIE_INLINE friend Mask operator<=(Cells a, Cells b) {
    return SORTIE_BY_PARTS(Mask, shared(hn::Le(a.parts[i], b.parts[i])));
  }

  SORTIE_INLINE friend Cells select(Mask condition, Cells yes, Cells no) {
    return SORTIE_BY_PARTS(Cells,
                           hn::IfThenElse(own(condition.parts[i]), yes.parts[i], no.parts[i]));
  }
  SORTIE_INLINE friend Cells only_if(Mask condition, Cells value) {
    return SORTIE_BY_PARTS(Cells, hn::IfThenElseZero(own(condition.parts[i]), value.parts[i]));
  }
  SORTIE_INLINE friend Cells min(Cells a, Cells b) {
    return SORTIE_BY_PARTS(Cells, hn::Min(a.parts[i], b.parts[i]));
  }
  SORTIE_INLINE friend Cells max(Cells a, Cells b) {
    return SORTIE_BY_PARTS(Cells, hn::Max(a.parts[i], b.parts[i]));
  }
  SORTIE_INLINE friend Cells abs(Cells a) { return SORTIE_BY_PARTS(Cells, hn::Abs(a.parts[i])); }

 private:
  SORTIE_INLINE static Cells filled_with(hn::Vec<Tag> vector) {
    return by_parts<Cells>([&](int /*part*/) SORTIE_LAMBDA { return vector; });
  }
  SORTIE_INLINE static auto shared(hn::Mask<Tag> mask) {
    return hn::RebindMask(typename Mask::Tag(), mask);
  }
  SORTIE_INLINE static auto own(hn::Mask<typename Mask::Tag> mask) {
    return hn::RebindMask(Tag(), mask);
  }

  template <class AnyTag, class Vector, class Combine>
  SORTIE_INLINE static T fold_vector(AnyTag tag, Vector vector, const Combine& combine) {
    if constexpr (hn::MaxLanes(tag) == 1) {
      return hn::GetLane(vector);
    } else if constexpr (hn::MaxLanes(tag) == 4 && sizeof(T) == 4) {
      // Highway would spend more on parts of a vector than these shuffles cost.
      const Vector pairs = combine(vector, Shuffle1032(vector));
      return hn::GetLane(combine(pairs, Shuffle2301(pairs)));
    } else {
      const hn::Half<AnyTag> half;
      return fold_vector(half, combine(LowerHalf(half, vector), UpperHalf(half, vector)), combine);
    }
  }
};

using IntCells = Cells<std::int32_t>;
using FloatCells = Cells<float>;

// A part of 32-bit cells is one of the vectors of vector_lanes.hpp.
SORTIE_INLINE FloatCells multiply_add(FloatCells a, FloatCells b, FloatCells c) {
  return SORTIE_BY_PARTS(FloatCells,
                         multiply_add(Float(a.parts[i]), Float(b.parts[i]), Float(c.parts[i])).raw);
}
SORTIE_INLINE FloatCells to_float(IntCells a) {
  return SORTIE_BY_PARTS(FloatCells, to_float(Int(a.parts[i])).raw);
}
SORTIE_INLINE IntCells truncate(FloatCells a) {
  return SORTIE_BY_PARTS(IntCells, truncate(Float(a.parts[i])).raw);
}
SORTIE_INLINE IntCells float_bits(FloatCells a) {
  return SORTIE_BY_PARTS(IntCells, float_bits(Float(a.parts[i])).raw);
}
SORTIE_INLINE FloatCells float_from_bits(IntCells a) {
  return SORTIE_BY_PARTS(FloatCells, float_from_bits(Int(a.parts[i])).raw);
}
SORTIE_INLINE IntCells gather(const std::int32_t* table, IntCells index) {
  return SORTIE_BY_PARTS(IntCells, gather(table, Int(index.parts[i])).raw);
}
SORTIE_INLINE IntCells saturated_sum(IntCells a, IntCells b, std::int32_t limit) {
  return min(max(a + b, IntCells(-limit)), IntCells(limit));
}
SORTIE_INLINE IntCells as_int32(IntCells cells) { return cells; }

/// A tile out of a table whose rows are `pitch` apart.
SORTIE_INLINE FloatCells load_rows(const float* first, std::ptrdiff_t pitch) {
  return by_parts<FloatCells>([&](std::ptrdiff_t part) SORTIE_LAMBDA {
    const FloatCells::Tag tag;
#if HWY_TARGET <= HWY_AVX3
    const hn::Half<FloatCells::Tag> row;
    const float* lower = first + 2 * part * pitch;
    return hn::Combine(tag, hn::LoadU(row, lower + pitch), hn::LoadU(row, lower));
#else
    const std::ptrdiff_t lane = part * FloatCells::kEach;
    return hn::LoadU(tag, first + lane / kTileWidth * pitch + lane % kTileWidth);
#endif
  });
}

}  // namespace sortie::cpu::SORTIE_ISA
