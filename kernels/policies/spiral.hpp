#pragma once

// An inward spiral. Each lane peels one swath off a side of what is left, from end to end, so the
// corners are covered too.

#include "kernels/policies/sweep.hpp"

namespace sortie::search {

class Peelings {
 public:
  SORTIE_INLINE Peelings(SweepFrame frame, double spacing)
      : frame_(frame), swath_(static_cast<int>(spacing)) {}

  [[nodiscard]] SORTIE_INLINE int corners() const {
    return 2 * (2 * ((frame_.breadth() + swath_ - 1) / swath_) - 1);
  }

  [[nodiscard]] SORTIE_INLINE Point corner(int index) const {
    const int lane = index / 2;
    const bool at_start = index % 2 == 0;
    const auto peeled = [&](int side) SORTIE_LAMBDA { return (lane + 3 - side) / 4 * swath_; };
    const int bottom = peeled(0);
    const int right = frame_.length() - 1 - peeled(1);
    const int top = frame_.breadth() - 1 - peeled(2);
    const int left = peeled(3);
    const int inset = lesser(swath_ - 1, lane % 2 == 0 ? top - bottom : right - left) / 2;
    switch (lane % 4) {
      case 0:
        return frame_.at(at_start ? left : right, bottom + inset);
      case 1:
        return frame_.at(right - inset, at_start ? bottom : top);
      case 2:
        return frame_.at(at_start ? right : left, top - inset);
      default:
        return frame_.at(left + inset, at_start ? top : bottom);
    }
  }

 private:
  SweepFrame frame_;
  int swath_;
};

struct Spiral : Sweep<Peelings> {
  static constexpr const char* kName = "spiral";
};

}  // namespace sortie::search
