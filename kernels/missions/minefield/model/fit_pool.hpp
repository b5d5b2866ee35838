#pragma once

#include <cstdint>

#include "kernels/core/arena.hpp"
#include "kernels/missions/minefield/model/fit.hpp"

namespace sortie::minefield {

/// Fits whose labels lie side by side in a workspace.
class FitPool {
 public:
  SORTIE_INLINE FitPool(Arena& arena, int fits, int most_points)
      : fits_(arena.take<Fit>(fits)),
        labels_(arena.take<Label>(std::int64_t{fits} * most_points)),
        most_points_(most_points) {}

  SORTIE_INLINE Fit& operator[](int index) const { return fits_[index]; }

  /// Makes fit `index` a pattern with no labels yet, which is no fit.
  SORTIE_INLINE void reset(int index, const Pattern& pattern, int points) const {
    fits_[index] = {
        .pattern = pattern, .log_likelihood = kNoFit, .labels = labels_of(index), .points = points};
    fits_[index].clear_labels();
  }

  SORTIE_INLINE void store(int index, const Fit& fit) const {
    fits_[index].labels = labels_of(index);
    fits_[index].assign(fit);
  }

 private:
  [[nodiscard]] SORTIE_INLINE Label* labels_of(int index) const {
    return labels_ + std::int64_t{index} * most_points_;
  }

  Fit* fits_;
  Label* labels_;
  int most_points_;
};

}  // namespace sortie::minefield
