#pragma once

// A warp as a team. `Simt` supplies the hardware's primitives: simt.hpp on a GPU, and the warp
// emulator in tests.

#include <cstdint>
#include <type_traits>

#include "kernels/core/tile.hpp"

namespace sortie::cuda {

inline constexpr int kWarpSize = 32;

template <class Simt>
class GpuTeam {
 public:
  using Int = std::int32_t;
  using Word = std::uint32_t;
  using Float = float;
  using Mask = bool;
  template <class T>
  using Cells = std::conditional_t<std::is_integral_v<T>, std::int32_t, T>;
  using ProductTerms = std::int32_t;
  static constexpr int kMembers = kWarpSize;
  static constexpr bool kHidesLatency = true;  // Other warps run meanwhile.

  SORTIE_INLINE GpuTeam() : rank_(Simt::lane()) {}
  /// A copy reads its lane anew. Otherwise the compiler would work out all that follows from the
  /// lane ahead of a mission's loops, and hold that in some twenty registers.
  SORTIE_INLINE GpuTeam(const GpuTeam& /*other*/) : GpuTeam() {}

  /// Each thread takes one column of one strip at a time, so neighbours read neighbouring words.
  template <class Visit>
  SORTIE_INLINE void for_each_strip(Box box, const Visit& visit) const {
    const int width = box.width();
    const int strips = (box.height() + kStripRows - 1) / kStripRows;
    for_each_index(width * strips, [&](int index) SORTIE_LAMBDA {
      const int strip = index < 2 * width ? static_cast<int>(index >= width)
                                          : index / width;  // Division is slow.
      const int x = box.left + index - strip * width;
      const int y = box.bottom + strip * kStripRows;
      visit(Strip<GpuTeam>{
          .column = x, .live = true, .x = x, .y = y, .rows = min(kStripRows, box.top - y)});
    });
  }

  template <class Visit>
  SORTIE_INLINE void for_each_index(int count, const Visit& visit) const {
    barrier();
    for (int index = rank_; index < count; index += kMembers) visit(index);
    barrier();
  }

  template <class Action>
  SORTIE_INLINE void once(const Action& action) const {
    barrier();
    if (rank_ == 0) action();
    barrier();
  }

  /// What `compute()` gives on one member, made known to all.
  template <class Compute>
  [[nodiscard]] SORTIE_INLINE Int from_one(const Compute& compute) const {
    return sum(rank_ == 0 ? static_cast<Int>(compute()) : 0);
  }

  SORTIE_INLINE static Int load(const std::int32_t* word) { return *word; }
  SORTIE_INLINE static void store(std::int32_t* word, Int value) { *word = value; }

  SORTIE_INLINE static Int sum(Int value) { return Simt::warp_sum(value); }
  SORTIE_INLINE static Int least(Int value) { return Simt::warp_least(value); }

  SORTIE_INLINE static std::int32_t claim(std::int32_t* counter, std::int32_t count = 1) {
    return Simt::atomic_add(counter, count);
  }

  /// A bitonic network whose comparisons all point one way, so the count need not be a power of
  /// two.
  template <class Key>
  SORTIE_INLINE void sort(Key* keys, int count) const {
    for (int run = 1; run < count; run *= 2) {
      for (int flip = 2 * run - 1; flip > 0; flip = flip > run ? run / 2 : flip / 2) {
        for_each_index(count, [&](int index) SORTIE_LAMBDA {
          const int partner = index ^ flip;
          if (partner < index || partner >= count || keys[index] < keys[partner]) return;
          const Key key = keys[index];
          keys[index] = keys[partner];
          keys[partner] = key;
        });
      }
    }
  }

  // What makes it a TileTeam. cpu/vector_team.hpp says what each does.

  template <class Visit>
  SORTIE_INLINE static void for_each_tile(Box tiles, const Visit& visit) {
    barrier();
    SORTIE_ROLLED
    for (int band = tiles.bottom; band < tiles.top; ++band) {
      SORTIE_ROLLED
      for (int column = tiles.left; column < tiles.right; ++column) visit(TileIndex{column, band});
    }
    barrier();
  }

  template <class Listed, class Visit>
  SORTIE_INLINE static void for_each_tile(const Listed* tiles, int count, const Visit& visit) {
    barrier();
    SORTIE_ROLLED
    for (const Listed* tile = tiles; tile != tiles + count; ++tile) visit(Listed(*tile));
    barrier();
  }

  template <class Visit>
  SORTIE_INLINE void for_each_lane_group(const Visit& visit) const {
    barrier();
    visit(as_unsigned(rank_), rank_);
    barrier();
  }

  template <class Test>
  [[nodiscard]] SORTIE_INLINE Bits cells_where(Bits cells, const Test& test) const {
    return bits(has_lane(cells, rank_) && test(rank_));
  }

  template <class Item, class Make>
  SORTIE_INLINE int append(Item* end, Bits cells, const Make& make) const {
    Item item{};
    const bool passes = has_lane(cells, rank_) && make(rank_, item);
    const Bits passed = bits(passes);
    if (passes) end[count_bits(passed & ((1U << rank_) - 1))] = item;
    return count_bits(passed);
  }

  template <class T>
  SORTIE_INLINE void write(T& place, T value) const {
    barrier();
    if (rank_ == 0) place = value;
  }

  template <class T>
  SORTIE_INLINE Cells<T> load_tile(const T* values) const {
    return values[rank_];
  }
  template <class T>
  SORTIE_INLINE void store_tile(T* values, Cells<T> cells) const {
    values[rank_] = static_cast<T>(cells);
  }
  SORTIE_INLINE float load_rows(const float* first, int pitch) const {
    return first[cell_y<int>() * pitch + cell_x<int>()];
  }
  // NOLINTNEXTLINE(readability-non-const-parameter): it is written through.
  SORTIE_INLINE void store_rows(float* first, int pitch, float cells) const {
    first[cell_y<int>() * pitch + cell_x<int>()] = cells;
  }
  SORTIE_INLINE ProductTerms exchange_terms(std::int32_t* stored, ProductTerms terms) const {
    const ProductTerms before = stored[rank_];
    stored[rank_] = terms;
    return before;
  }

  template <class To>
  SORTIE_INLINE static Int as(Int cells) {
    return cells;
  }

  template <class T>
  [[nodiscard]] SORTIE_INLINE bool mask(Bits cells) const {
    return (cells & 1U << rank_) != 0;
  }
  SORTIE_INLINE static Bits bits(bool cells) { return Simt::ballot(cells); }
  SORTIE_INLINE static bool any_cell(bool cells) { return bits(cells) != 0; }

  template <class T>
  [[nodiscard]] SORTIE_INLINE Cells<T> cell_x() const {
    return static_cast<Cells<T>>(x_of_lane(rank_));
  }
  template <class T>
  [[nodiscard]] SORTIE_INLINE Cells<T> cell_y() const {
    return static_cast<Cells<T>>(y_of_lane(rank_));
  }

  /// Each lane holds one value, and fetches another's by a shuffle.
  SORTIE_INLINE Int small_table(const std::int16_t* values) const { return values[rank_]; }
  SORTIE_INLINE static Int look_up(Int table, Int index) { return Simt::shuffle(table, index); }

  SORTIE_INLINE static Int least_pair(Int high, Int low) { return least((high << 16) + low); }

  [[nodiscard]] SORTIE_INLINE float sum(float value) const {
    SORTIE_UNROLL
    for (int flip = kMembers / 2; flip > 0; flip /= 2)
      value += float_from_bits(Simt::shuffle(float_bits(value), rank_ ^ flip));
    return value;
  }

 private:
  SORTIE_INLINE static void barrier() { Simt::sync_warp(); }

  int rank_;
};

}  // namespace sortie::cuda
