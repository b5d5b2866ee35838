#pragma once

#include <cstdint>
#include <limits>
#include <type_traits>

#include "kernels/core/tile.hpp"

namespace sortie::search {

inline constexpr int kLongestSide = 4096;

/// y·2^16 + x. It orders cells as their index does, and names the same place in a world of any
/// size.
using CellId = std::int32_t;
inline constexpr CellId kNoCell = std::numeric_limits<CellId>::max();

template <class Int>
SORTIE_INLINE Int cell_id(Int x, std::type_identity_t<Int> y) {
  return x + (y << 16);
}
SORTIE_INLINE int x_of(CellId cell) { return cell & 0xFFFF; }
SORTIE_INLINE int y_of(CellId cell) { return cell >> 16; }

/// A position in cells, as the host plans with it.
struct Point {
  double x = 0, y = 0;

  bool operator==(const Point&) const = default;
};

SORTIE_INLINE Point centre_of(CellId cell) {
  return {.x = static_cast<double>(x_of(cell)), .y = static_cast<double>(y_of(cell))};
}

SORTIE_INLINE double distance_between(Point from, Point to) {
  return ::sqrt((to.x - from.x) * (to.x - from.x) + (to.y - from.y) * (to.y - from.y));
}

/// The point `share` of the way along.
SORTIE_INLINE Point part_way(Point from, Point to, double share) {
  return {.x = from.x + (to.x - from.x) * share, .y = from.y + (to.y - from.y) * share};
}

/// The cells within some distance of the vehicle.
struct Disc {
  float most_squared = 0;  // The largest d² inside it.
  int radius = 0;          // ⌊√most_squared⌋, capped at the longest side.
};

/// A length of path, in units of 2^-24 cells. As integers, moves add up exactly.
using Length = std::int64_t;
inline constexpr float kLengthUnits = 0x1p24F;

SORTIE_INLINE Length as_length(float cells) { return static_cast<Length>(cells * kLengthUnits); }
SORTIE_INLINE float in_cells(Length length) {
  return static_cast<float>(length) * (1 / kLengthUnits);
}

/// The way from one place to another.
struct Offset {
  float x = 0, y = 0;

  [[nodiscard]] SORTIE_INLINE float length() const { return square_root(x * x + y * y); }
  /// Exactly 1 along an axis, so that moves there stay on the cells' centres.
  [[nodiscard]] SORTIE_INLINE Offset direction() const {
    return {.x = x / length(), .y = y / length()};
  }
  SORTIE_INLINE Offset operator*(float factor) const { return {.x = x * factor, .y = y * factor}; }
};

/// A position as its nearest cell and the rest, so that floats stay accurate in a large world.
struct Place {
  int x = 0, y = 0;
  float x_rest = 0, y_rest = 0;

  bool operator==(const Place&) const = default;

  SORTIE_INLINE static Place on(CellId cell) { return {.x = x_of(cell), .y = y_of(cell)}; }
  SORTIE_INLINE static Place at(Point point) {
    const double nearest_x = ::floor(point.x + 0.5);
    const double nearest_y = ::floor(point.y + 0.5);
    return {.x = static_cast<int>(nearest_x),
            .y = static_cast<int>(nearest_y),
            .x_rest = static_cast<float>(point.x - nearest_x),
            .y_rest = static_cast<float>(point.y - nearest_y)};
  }
  [[nodiscard]] SORTIE_INLINE Point point() const {
    return {.x = x + double{x_rest}, .y = y + double{y_rest}};
  }

  /// No rest is ever -0, so its bits compare as it does, and sooner.
  [[nodiscard]] SORTIE_INLINE bool on_centre() const {
    return (float_bits(x_rest) | float_bits(y_rest)) == 0;
  }
  [[nodiscard]] SORTIE_INLINE CellId cell() const { return cell_id(x, y); }
  /// Of the cell that it is in.
  [[nodiscard]] SORTIE_INLINE Place centre() const { return {.x = x, .y = y}; }

  [[nodiscard]] SORTIE_INLINE Offset to(Place other) const {
    return {.x = to_float(other.x - x) + (other.x_rest - x_rest),
            .y = to_float(other.y - y) + (other.y_rest - y_rest)};
  }
  SORTIE_INLINE Place operator+(Offset way) const {
    const float across = ::floorf(x_rest + way.x + 0.5F);
    const float up = ::floorf(y_rest + way.y + 0.5F);
    return {.x = x + truncate(across),
            .y = y + truncate(up),
            .x_rest = x_rest + (way.x - across),
            .y_rest = y_rest + (way.y - up)};
  }

  /// To 2^-14 of a cell, so that ten moves of a tenth end on a centre.
  [[nodiscard]] SORTIE_INLINE Place rounded() const {
    constexpr float kWithThatLastBit = 768;
    return {.x = x,
            .y = y,
            .x_rest = x_rest + kWithThatLastBit - kWithThatLastBit,
            .y_rest = y_rest + kWithThatLastBit - kWithThatLastBit};
  }

  template <class Int>
  [[nodiscard]] SORTIE_INLINE auto distance_squared(Int cell_x, int cell_y) const {
    const auto dx = to_float(cell_x - x) - x_rest;
    const float dy = to_float(cell_y - y) - y_rest;
    return dx * dx + dy * dy;
  }
  /// The same, for each cell of a tile.
  template <TileTeam Team>
  [[nodiscard]] SORTIE_INLINE auto distances_squared(const Team& team, TileIndex tile) const {
    const auto dx = team.template cell_x<float>() + to_float(tile.x() - x) - x_rest;
    const auto dy = team.template cell_y<float>() + to_float(tile.y() - y) - y_rest;
    return dx * dx + dy * dy;
  }
};

struct Extent {
  int width = 0, height = 0;

  [[nodiscard]] SORTIE_INLINE int cells() const { return width * height; }
  [[nodiscard]] SORTIE_INLINE Box box() const { return {.right = width, .top = height}; }

  [[nodiscard]] SORTIE_INLINE Box clip(Box box) const {
    return {.left = max(box.left, 0),
            .bottom = max(box.bottom, 0),
            .right = min(box.right, width),
            .top = min(box.top, height)};
  }

  /// Holds every cell nearer to `place` than radius + 1.
  [[nodiscard]] SORTIE_INLINE Box around(Place place, int radius) const {
    return clip({.left = place.x - radius - static_cast<int>(float_bits(place.x_rest) < 0),
                 .bottom = place.y - radius - static_cast<int>(float_bits(place.y_rest) < 0),
                 .right = place.x + radius + 1 + static_cast<int>(float_bits(place.x_rest) > 0),
                 .top = place.y + radius + 1 + static_cast<int>(float_bits(place.y_rest) > 0)});
  }
};

/// A block is 16 × 16 cells: the eight tiles that one set of draws serves. A large world is laid a
/// block at a time, and searched by what is known of each.
inline constexpr int kBlockBits = 4;
inline constexpr int kBlockSide = 1 << kBlockBits;

/// The blocks under a box of cells that is not empty.
SORTIE_INLINE Box blocks_under(Box cells) {
  return {.left = cells.left >> kBlockBits,
          .bottom = cells.bottom >> kBlockBits,
          .right = (cells.right + kBlockSide - 1) >> kBlockBits,
          .top = (cells.top + kBlockSide - 1) >> kBlockBits};
}

}  // namespace sortie::search
