#pragma once

// Parallel lanes, evenly spread so that the last swath is no wider than the others.

#include "kernels/policies/sweep.hpp"

namespace sortie::search {

class ParallelLanes {
 public:
  SORTIE_INLINE ParallelLanes(SweepFrame frame, double spacing)
      : frame_(frame), count_(static_cast<int>(::ceil(frame.breadth() / spacing))) {}

  [[nodiscard]] SORTIE_INLINE int corners() const { return 2 * count_; }

  [[nodiscard]] SORTIE_INLINE Point corner(int index) const {
    const int lane = index / 2;
    return frame_.at((index + lane) % 2 * (frame_.length() - 1),
                     (2 * lane + 1) * frame_.breadth() / (2 * count_));
  }

 private:
  SweepFrame frame_;
  int count_;
};

struct Lawnmower : Sweep<ParallelLanes> {
  static constexpr const char* kName = "lawnmower";
};

}  // namespace sortie::search
