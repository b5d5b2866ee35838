#pragma once

#include <algorithm>
#include <cstdint>
#include <span>

#include "kernels/backend/cpu/short_lanes.hpp"

namespace sortie::cpu::SORTIE_ISA {

/// One thread's vector lanes. With a single member, it needs no barriers.
class VectorTeam {
 public:
  using Int = SORTIE_ISA::Int;
  using Word = SORTIE_ISA::Word;
  using Float = SORTIE_ISA::Float;
  using Mask = SORTIE_ISA::Mask;
  static constexpr int kMembers = 1;
  static constexpr bool kHidesLatency = false;

  template <class T>
  using Cells = SORTIE_ISA::Cells<T>;
  using ProductTerms = SORTIE_ISA::ProductTerms;

  template <class Visit>
  SORTIE_INLINE static void for_each_strip(Box box, const Visit& visit) {
    const Int lane = hn::Iota(Tag<std::int32_t>(), 0);
    for (int y = box.bottom; y < box.top; y += kStripRows) {
      const int rows = sortie::min(kStripRows, box.top - y);
      for (int x = box.left; x < box.right; x += kLanes) {
        const Int column = lane + x;
        visit(Strip<VectorTeam>{
            .column = column, .live = column < box.right, .x = x, .y = y, .rows = rows});
      }
    }
  }

  template <class Visit>
  SORTIE_INLINE static void for_each_index(int count, const Visit& visit) {
    for (int index = 0; index < count; ++index) visit(index);
  }

  template <class Action>
  SORTIE_INLINE static void once(const Action& action) {
    action();
  }

  SORTIE_INLINE static Int load(const std::int32_t* words) {
    return hn::LoadU(Tag<std::int32_t>(), words);
  }
  SORTIE_INLINE static void store(std::int32_t* words, Int value) {
    hn::StoreU(value.raw, Tag<std::int32_t>(), words);
  }

  SORTIE_INLINE static std::int32_t sum(std::int32_t of_member) { return of_member; }
  SORTIE_INLINE static std::int32_t sum(Int value) {
    return hn::GetLane(hn::SumOfLanes(Tag<std::int32_t>(), value.raw));
  }
  SORTIE_INLINE static std::int32_t least(std::int32_t of_member) { return of_member; }
  SORTIE_INLINE static std::int32_t least(Int value) {
    return hn::GetLane(hn::MinOfLanes(Tag<std::int32_t>(), value.raw));
  }

  SORTIE_INLINE static std::int32_t claim(std::int32_t* counter, std::int32_t count = 1) {
    return (*counter += count) - count;
  }

  template <class Key>
  SORTIE_INLINE static void sort(Key* keys, int count) {
    // The lambda makes this std::sort our own instruction set's, which no other shares.
    if (count > 1) std::sort(keys, keys + count, [](Key a, Key b) { return a < b; });
  }

  // What makes it a TileTeam.

  template <class Visit>
  SORTIE_INLINE static void for_each_tile(Box tiles, const Visit& visit) {
    for (int band = tiles.bottom; band < tiles.top; ++band) {
      for (int column = tiles.left; column < tiles.right; ++column) visit(TileIndex{column, band});
    }
  }

  template <class Listed, class Visit>
  SORTIE_INLINE static void for_each_tile(const Listed* tiles, int count, const Visit& visit) {
    for (const Listed& tile : std::span(tiles, count)) visit(tile);
  }

  /// Calls `visit(their numbers, the first of those)` for the 32 lanes, some at a time.
  template <class Visit>
  SORTIE_INLINE static void for_each_lane_group(const Visit& visit) {
    for_each_part<kTileCells / kLanes>([&](int part) SORTIE_LAMBDA {
      visit(as_unsigned(Int(hn::Iota(Tag<std::int32_t>(), part * kLanes))), part * kLanes);
    });
  }

  /// Those of `cells` for which `test(lane)` holds.
  template <class Test>
  SORTIE_INLINE static Bits cells_where(Bits cells, const Test& test) {
    Bits passed = 0;
    for (; cells != 0; cells &= cells - 1)
      passed |= Bits{test(lowest_bit(cells))} << lowest_bit(cells);
    return passed;
  }

  /// Adds to a list the item of each of `cells` for which `make(lane, item)` is true, and returns
  /// how many it added. The list must have room for all of them.
  template <class Item, class Make>
  SORTIE_INLINE static int append(Item* end, Bits cells, const Make& make) {
    int added = 0;
    for (; cells != 0; cells &= cells - 1)
      added += static_cast<int>(make(lowest_bit(cells), end[added]));
    return added;
  }

  template <class T>
  SORTIE_INLINE static void write(T& place, T value) {
    place = value;
  }

  template <class T>
  SORTIE_INLINE static Cells<T> load_tile(const T* values) {
    return Cells<T>::load(values);
  }
  template <class T>
  SORTIE_INLINE static void store_tile(T* values, Cells<T> cells) {
    cells.store(values);
  }
  SORTIE_INLINE static FloatCells load_rows(const float* first, int pitch) {
    return SORTIE_ISA::load_rows(first, pitch);
  }
  SORTIE_INLINE static void store_rows(float* first, std::ptrdiff_t pitch, FloatCells cells) {
    alignas(64) std::array<float, kTileCells> tile;
    cells.store(tile.data());
    for (std::ptrdiff_t row = 0; row < kTileHeight; ++row)
      __builtin_memcpy(first + row * pitch, &tile[row * kTileWidth], kTileWidth * sizeof(float));
  }
  /// Stores new terms where a tile has room for one a cell, and returns those that were there.
  SORTIE_INLINE static ProductTerms exchange_terms(std::int32_t* stored, ProductTerms terms) {
    const ProductTerms before = ProductTerms::load(stored);
    terms.store(stored);
    return before;
  }

  /// Integers as others, which must be able to hold them.
  template <class To, class From>
  SORTIE_INLINE static Cells<To> as(Cells<From> cells) {
    if constexpr (sizeof(To) < sizeof(From)) {
      return as_int16(cells);
    } else if constexpr (sizeof(To) > sizeof(From)) {
      return as_int32(cells);
    } else {
      return cells;
    }
  }

  template <class T>
  SORTIE_INLINE static CellMask<sizeof(T)> mask(Bits cells) {
    return CellMask<sizeof(T)>::of(cells);
  }
  template <std::size_t kBytes>
  SORTIE_INLINE static Bits bits(CellMask<kBytes> cells) {
    return cells.bits();
  }
  template <std::size_t kBytes>
  SORTIE_INLINE static bool any_cell(CellMask<kBytes> cells) {
    return cells.any();
  }

  template <class T>
  SORTIE_INLINE static Cells<T> cell_x() {
    return by_lane<T, x_of_lane>();
  }
  template <class T>
  SORTIE_INLINE static Cells<T> cell_y() {
    return by_lane<T, y_of_lane>();
  }

  SORTIE_INLINE static SmallTable small_table(const std::int16_t* values) {
    return SmallTable(values);
  }
  SORTIE_INLINE static ShortCells look_up(const SmallTable& table, ShortCells index) {
    return table.at(index);
  }

  template <class T, int kCount>
  SORTIE_INLINE static auto sum(SORTIE_ISA::Cells<T, kCount> cells) {
    return cells.fold([](auto a, auto b) SORTIE_LAMBDA { return hn::Add(a, b); });
  }
  /// The least of `high`·2^16 + `low`, of which neither is negative.
  SORTIE_INLINE static std::int32_t least_pair(ShortCells high, ShortCells low) {
    return least(paired(high, low));
  }
  template <class T>
  SORTIE_INLINE static std::int32_t least(Cells<T> cells) {
    return cells.fold([](auto a, auto b) SORTIE_LAMBDA { return hn::Min(a, b); });
  }

 private:
  template <class T, int (*kOfLane)(int)>
  SORTIE_INLINE static Cells<T> by_lane() {
    static constexpr auto kValues = [] {
      std::array<T, kTileCells> values{};
      for (int lane = 0; lane < kTileCells; ++lane) values[lane] = static_cast<T>(kOfLane(lane));
      return values;
    }();
    return load_tile(kValues.data());
  }
};

}  // namespace sortie::cpu::SORTIE_ISA
