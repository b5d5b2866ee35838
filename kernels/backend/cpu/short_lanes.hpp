#pragma once

// The operations on a tile of 16-bit cells. x86 has an instruction for each that Highway lacks, and
// any other processor takes the cells one by one.

#include "kernels/backend/cpu/tile_lanes.hpp"

namespace sortie::cpu::SORTIE_ISA {

using ShortCells = Cells<std::int16_t>;
/// One for each two cells.
using ProductTerms = Cells<std::int32_t, kTileCells / 2>;

SORTIE_INLINE ShortCells saturated_sum(ShortCells a, ShortCells b,
                                       [[maybe_unused]] std::int32_t limit) {
  assert(limit == INT16_MAX);
  return max(SORTIE_BY_PARTS(ShortCells, hn::SaturatedAdd(a.parts[i], b.parts[i])),
             ShortCells(-INT16_MAX));
}
SORTIE_INLINE ShortCells wrapped_product(ShortCells a, ShortCells b) { return a * b; }

#if HWY_TARGET <= HWY_AVX2

SORTIE_INLINE ShortCells rounded_product(ShortCells a, ShortCells b) {
  return SORTIE_BY_PARTS(ShortCells, hn::MulFixedPoint15(a.parts[i], b.parts[i]));
}
SORTIE_INLINE IntCells as_int32(ShortCells cells) {
  const hn::Half<ShortCells::Tag> half;
  return SORTIE_BY_PARTS(
      IntCells,
      hn::PromoteTo(IntCells::Tag(), i % 2 == 0 ? hn::LowerHalf(half, cells.parts[i / 2])
                                                : hn::UpperHalf(half, cells.parts[i / 2])));
}
/// `high`·2^16 + `low`, in any order of the cells.
SORTIE_INLINE IntCells paired(ShortCells high, ShortCells low) {
  return SORTIE_BY_PARTS(
      IntCells, i % 2 == 0 ? hn::ZipLower(IntCells::Tag(), low.parts[i / 2], high.parts[i / 2])
                           : hn::ZipUpper(IntCells::Tag(), low.parts[i / 2], high.parts[i / 2]));
}
/// The values must fit.
SORTIE_INLINE ShortCells as_int16(IntCells cells) {
  const ShortCells::Tag tag;
  return SORTIE_BY_PARTS(ShortCells, hn::ConcatEven(tag, hn::BitCast(tag, cells.parts[2 * i + 1]),
                                                    hn::BitCast(tag, cells.parts[2 * i])));
}

#else

template <class To, class Make>
SORTIE_INLINE To cell_by_cell(const Make& make) {
  decltype(To().to_array()) values;
  for (std::size_t cell = 0; cell < values.size(); ++cell)
    values[cell] = static_cast<decltype(values)::value_type>(make(cell));
  return To::load(values.data());
}

SORTIE_INLINE ShortCells rounded_product(ShortCells a, ShortCells b) {
  return cell_by_cell<ShortCells>(
      [x = a.to_array(), y = b.to_array()](std::size_t cell)
          SORTIE_LAMBDA { return sortie::rounded_product(x[cell], y[cell]); });
}
SORTIE_INLINE IntCells as_int32(ShortCells cells) {
  return cell_by_cell<IntCells>([x = cells.to_array()](std::size_t cell)
                                    SORTIE_LAMBDA { return x[cell]; });
}
SORTIE_INLINE IntCells paired(ShortCells high, ShortCells low) {
  return (as_int32(high) << 16) + as_int32(low);
}
SORTIE_INLINE ShortCells as_int16(IntCells cells) {
  return cell_by_cell<ShortCells>([x = cells.to_array()](std::size_t cell)
                                      SORTIE_LAMBDA { return x[cell]; });
}

#endif

// NOLINTBEGIN(portability-simd-intrinsics)
#if HWY_TARGET <= HWY_AVX3

SORTIE_INLINE ProductTerms product_terms(ShortCells a, ShortCells b) {
  return SORTIE_BY_PARTS(ProductTerms, Int::Raw{_mm512_madd_epi16(a.parts[i].raw, b.parts[i].raw)});
}

/// 32 values.
class SmallTable {
 public:
  SORTIE_INLINE explicit SmallTable(const std::int16_t* values)
      : values_(_mm512_loadu_si512(values)) {}

  [[nodiscard]] SORTIE_INLINE ShortCells at(ShortCells index) const {
    return SORTIE_BY_PARTS(ShortCells, hn::Vec<ShortCells::Tag>{
                                           _mm512_permutexvar_epi16(index.parts[i].raw, values_)});
  }

 private:
  __m512i values_;
};

#elif HWY_TARGET == HWY_AVX2

SORTIE_INLINE ProductTerms product_terms(ShortCells a, ShortCells b) {
  return SORTIE_BY_PARTS(ProductTerms, Int::Raw{_mm256_madd_epi16(a.parts[i].raw, b.parts[i].raw)});
}

/// AVX2 looks up bytes, among 16 at a time. So it holds the low and the high bytes of each half of
/// the 32 values apart.
class SmallTable {
 public:
  SORTIE_INLINE explicit SmallTable(const std::int16_t* values)
      : first_(values), second_(values + 16) {}

  [[nodiscard]] SORTIE_INLINE ShortCells at(ShortCells index) const {
    // An index whose top bit is set gives 0.
    const __m256i bytes = _mm256_packus_epi16(index.parts[0].raw, index.parts[1].raw);
    const __m256i in_first = _mm256_add_epi8(bytes, _mm256_set1_epi8(128 - 16));
    const __m256i in_second = _mm256_sub_epi8(bytes, _mm256_set1_epi8(16));
    const __m256i low =
        _mm256_shuffle_epi8(first_.low, in_first) | _mm256_shuffle_epi8(second_.low, in_second);
    const __m256i high =
        _mm256_shuffle_epi8(first_.high, in_first) | _mm256_shuffle_epi8(second_.high, in_second);
    return SORTIE_BY_PARTS(ShortCells,
                           hn::Vec<ShortCells::Tag>{i == 0 ? _mm256_unpacklo_epi8(low, high)
                                                           : _mm256_unpackhi_epi8(low, high)});
  }

 private:
  struct Half {
    __m256i low, high;

    SORTIE_INLINE explicit Half(const std::int16_t* values) {
      const __m128i by_significance =
          _mm_setr_epi8(0, 2, 4, 6, 8, 10, 12, 14, 1, 3, 5, 7, 9, 11, 13, 15);
      const __m256i sorted = _mm256_shuffle_epi8(hn::LoadU(ShortCells::Tag(), values).raw,
                                                 _mm256_broadcastsi128_si256(by_significance));
      low = _mm256_permute4x64_epi64(sorted, _MM_SHUFFLE(2, 0, 2, 0));
      high = _mm256_permute4x64_epi64(sorted, _MM_SHUFFLE(3, 1, 3, 1));
    }
  };
  Half first_, second_;
};

#else

SORTIE_INLINE ProductTerms product_terms(ShortCells a, ShortCells b) {
  return cell_by_cell<ProductTerms>(
      [x = a.to_array(), y = b.to_array()](std::size_t pair)
          SORTIE_LAMBDA { return x[2 * pair] * y[2 * pair] + x[2 * pair + 1] * y[2 * pair + 1]; });
}

class SmallTable {
 public:
  SORTIE_INLINE explicit SmallTable(const std::int16_t* values) : values_(values) {}

  [[nodiscard]] SORTIE_INLINE ShortCells at(ShortCells index) const {
    return cell_by_cell<ShortCells>([this, x = index.to_array()](std::size_t cell)
                                        SORTIE_LAMBDA { return values_[x[cell]]; });
  }

 private:
  const std::int16_t* values_;
};

#endif
// NOLINTEND(portability-simd-intrinsics)

}  // namespace sortie::cpu::SORTIE_ISA
