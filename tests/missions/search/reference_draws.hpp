#pragma once

// The kernels' draws, one cell at a time and as numbers in [0, 1).

#include <array>
#include <cstdint>

#include "kernels/core/tile_draws.hpp"

namespace sortie::testing {

class ReferenceDraws {
 public:
  ReferenceDraws(std::uint64_t seed, std::uint64_t mission) : key_(seed), mission_(mission) {}

  [[nodiscard]] std::array<double, 2> start() const {
    const auto block = draws().block(Purpose::kStart, 0, 0U);
    return {block.a * 0x1p-32, block.b * 0x1p-32};
  }

  /// What a cell's truth is drawn with. A block of 16 × 16 cells has eight tiles.
  [[nodiscard]] double of_ground(Purpose purpose, int x, int y) const {
    const std::int64_t block = std::int64_t{y / 16} * 65536 + x / 16;
    return of_cell(purpose, block * 8 + (y % 16 / 4 * 2 + x % 16 / 8), x, y);
  }

  /// For a cell of the tile that is the mission's `tile`th to be looked at.
  [[nodiscard]] double of_search_look(std::int64_t tile, int x, int y) const {
    return of_cell(Purpose::kSearchLook, tile, x, y);
  }

  [[nodiscard]] double of_class_look(std::int64_t look) const {
    return uniform(word(Purpose::kClassifyLook, look / 128, look % 128) & ~1U);
  }

 private:
  [[nodiscard]] Draws draws() const { return {key_, mission_}; }
  static double uniform(std::uint32_t draw) { return (as_signed(draw) + 0x1p31) * 0x1p-32; }

  [[nodiscard]] std::uint32_t word(Purpose purpose, std::int64_t set, std::int64_t index) const {
    const auto [a, b, c, d] =
        draws().block<kFewestPhiloxRounds>(purpose, set, static_cast<std::uint32_t>(index % 32));
    return std::array{a, b, c, d}.at(index / 32);
  }

  /// All 31 bits, though the kernels make the lower ones only to break a tie.
  [[nodiscard]] double of_cell(Purpose purpose, std::int64_t tile, int x, int y) const {
    const int lane = y % 4 * 8 + x % 8;
    const std::uint32_t high = word(purpose, tile / 8, tile % 8 * 16 + lane / 2) >> (lane % 2 * 16);
    return uniform(high << 16 | as_unsigned(TileDraws{draws(), purpose, tile}.low_half(lane)));
  }

  PhiloxKey key_;
  std::uint64_t mission_;
};

}  // namespace sortie::testing
