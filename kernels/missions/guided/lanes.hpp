#pragma once

// A lawnmower's lanes over a box. Each field has an area of its own, so the host cannot plan them.

#include "kernels/missions/search/scenario/geometry.hpp"

namespace sortie::guided {

/// The corner of a box where its sweep begins.
struct FirstCorner {
  bool right = false, top = false;

  SORTIE_INLINE static FirstCorner nearest_to(search::Point position, Box box) {
    return {.right = 2 * position.x > box.left + box.right - 1,
            .top = 2 * position.y > box.bottom + box.top - 1};
  }
};

/// Lanes run along the box's longer side. They are evenly spread, so that the last swath is no
/// wider than the rest.
class ParallelLanes {
 public:
  SORTIE_INLINE ParallelLanes(Box box, FirstCorner first, double spacing)
      : box_(box), first_(first), count_(static_cast<int>(::ceil(breadth() / spacing))) {}

  [[nodiscard]] SORTIE_INLINE int corners() const { return 2 * count_; }

  [[nodiscard]] SORTIE_INLINE search::Place corner(int index) const {
    const int lane = index / 2;
    const int along = (index + lane) % 2 * (max(box_.width(), box_.height()) - 1);
    const int across = (2 * lane + 1) * breadth() / (2 * count_);
    const bool tall = box_.height() > box_.width();
    const int x = tall ? across : along;
    const int y = tall ? along : across;
    return search::Place::on(search::cell_id(first_.right ? box_.right - 1 - x : box_.left + x,
                                             first_.top ? box_.top - 1 - y : box_.bottom + y));
  }

 private:
  [[nodiscard]] SORTIE_INLINE int breadth() const { return min(box_.width(), box_.height()); }

  Box box_;
  FirstCorner first_;
  int count_;
};

}  // namespace sortie::guided
