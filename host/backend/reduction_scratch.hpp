#pragma once

#include <cstddef>

#include "kernels/stats/sums.hpp"

namespace sortie {

/// The device memory that reducing a batch works in, as byte offsets. The widest types come first.
struct ReductionScratch {
  static constexpr std::size_t kRowsPerChunk = 256;

  std::size_t chunks;
  std::size_t curve_totals, bin_sums, values, bins, bytes;  // The chunks' curve sums are at 0.

  ReductionScratch(std::size_t missions, std::size_t curve_samples)
      : chunks((missions + kRowsPerChunk - 1) / kRowsPerChunk),
        curve_totals(chunks * curve_samples * sizeof(CurveSums)),
        bin_sums(curve_totals + curve_samples * sizeof(CurveSums)),
        values(bin_sums + missions * sizeof(BinSums)),
        bins(values + missions * sizeof(double)),
        bytes(bins + missions * sizeof(Bin)) {}
};

}  // namespace sortie
