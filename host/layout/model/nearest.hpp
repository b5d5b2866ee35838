#pragma once

#include <memory>
#include <span>
#include <vector>

#include "kernels/geometry/algebra.hpp"

namespace sortie::layout {

/// A spatial index of points.
class Nearest {
 public:
  explicit Nearest(std::span<const Vec> points);

  /// The indices of the `count` points nearest to a place, nearest first.
  [[nodiscard]] std::vector<int> to(const Vec& place, int count) const;

 private:
  struct Tree;
  std::shared_ptr<const Tree> tree_;
};

}  // namespace sortie::layout
