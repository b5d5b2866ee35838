#pragma once

#include <array>

#include "kernels/core/scalar_lanes.hpp"

namespace sortie {

/// A symmetric matrix whose entries may be lanes. It begins as zeros.
template <class Real, int kSize>
class Symmetric {
 public:
  static constexpr int kEntries = kSize * (kSize + 1) / 2;

  /// Where an entry is among the distinct ones.
  SORTIE_INLINE static constexpr int place_of(int i, int j) {
    return i < j ? j * (j + 1) / 2 + i : i * (i + 1) / 2 + j;
  }

  SORTIE_INLINE Real& operator()(int i, int j) { return entries_[place_of(i, j)]; }
  SORTIE_INLINE Real operator()(int i, int j) const { return entries_[place_of(i, j)]; }

 private:
  std::array<Real, kEntries> entries_ = filled<kEntries>(Real(0.0F));
};

}  // namespace sortie
