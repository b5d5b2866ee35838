#pragma once

#include <cstdint>
#include <limits>
#include <utility>

#include "kernels/core/team.hpp"

namespace sortie::search {

inline constexpr int kLongestSide = 4096;

/// y·2^16 + x. It orders cells as their index does, and names the same place in a world of any
/// size.
using CellId = std::int32_t;
inline constexpr CellId kNoCell = std::numeric_limits<CellId>::max();

template <class Int>
SORTIE_INLINE Int cell_id(Int x, int y) {
  return x + (y << 16);
}
SORTIE_INLINE int x_of(CellId cell) { return cell & 0xFFFF; }
SORTIE_INLINE int y_of(CellId cell) { return cell >> 16; }

/// A position, in cells.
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

/// A position as its nearest cell and the rest, so float distances stay accurate in a large world.
struct Place {
  int x = 0, y = 0;
  float x_rest = 0, y_rest = 0;

  bool operator==(const Place&) const = default;

  SORTIE_INLINE static Place at(Point point) {
    const auto [x, y] = point;
    const double nearest_x = ::floor(x + 0.5);
    const double nearest_y = ::floor(y + 0.5);
    return {.x = static_cast<int>(nearest_x),
            .y = static_cast<int>(nearest_y),
            .x_rest = static_cast<float>(x - nearest_x),
            .y_rest = static_cast<float>(y - nearest_y)};
  }

  [[nodiscard]] SORTIE_INLINE bool on_centre() const { return x_rest == 0 && y_rest == 0; }
  [[nodiscard]] SORTIE_INLINE CellId cell() const { return cell_id(x, y); }
  SORTIE_INLINE static Place on(CellId cell) { return {.x = x_of(cell), .y = y_of(cell)}; }

  template <class Int>
  [[nodiscard]] SORTIE_INLINE auto distance_squared(Int cell_x, int cell_y) const {
    const auto dx = to_float(cell_x - x) - x_rest;
    const float dy = to_float(cell_y - y) - y_rest;
    return dx * dx + dy * dy;
  }
};

/// `Place::distance_squared` for one row after another, with nothing passed from a scalar to the
/// lanes.
template <class Int>
class RowDistances {
 public:
  using Float = decltype(to_float(std::declval<Int>()));

  SORTIE_INLINE RowDistances(Place place, Int column, int first_y)
      : across_(to_float(column - place.x) - place.x_rest),
        rows_(to_float(Int(first_y - place.y))),
        rest_(place.y_rest) {
    across_ = across_ * across_;
  }

  SORTIE_INLINE Float next() {
    const Float dy = rows_ - rest_;
    rows_ = rows_ + 1.0F;
    return across_ + dy * dy;
  }

 private:
  Float across_, rows_, rest_;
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
    return clip({.left = place.x - radius - static_cast<int>(place.x_rest < 0),
                 .bottom = place.y - radius - static_cast<int>(place.y_rest < 0),
                 .right = place.x + radius + 1 + static_cast<int>(place.x_rest > 0),
                 .top = place.y + radius + 1 + static_cast<int>(place.y_rest > 0)});
  }
};

}  // namespace sortie::search
