#pragma once

#include <cstddef>
#include <cstdint>

#include "kernels/backend/stats/extremes.hpp"
#include "kernels/backend/stats/sums.hpp"
#include "kernels/core/arena.hpp"

namespace sortie {

/// The device memory that reducing a batch works in.
struct ReductionScratch {
  static constexpr std::size_t kRowsPerChunk = 256;

  static std::size_t chunks_for(std::size_t rows) {
    return (rows + kRowsPerChunk - 1) / kRowsPerChunk;
  }

  /// A partial result for each chunk and column, and then a total for each column.
  template <class T>
  struct Partials {
    T *of_chunks, *totals;

    Partials(Arena& arena, std::size_t chunks, std::size_t columns)
        : of_chunks(arena.take<T>(chunks * columns)), totals(arena.take<T>(columns)) {}
  };

  ReductionScratch(Arena& arena, std::size_t missions, std::size_t metrics,
                   std::size_t curve_samples)
      : curves(arena, chunks_for(missions), curve_samples),
        extremes(arena, chunks_for(missions), metrics),
        values(arena.take<double>(missions * metrics)),
        keys(arena.take<std::uint32_t>(missions * metrics)),
        used_keys(arena.take<std::uint32_t>(missions * metrics)),
        bin_sums(arena.take<BinSums>(missions * metrics)) {}

  Partials<CurveSums> curves;
  Partials<Extremes> extremes;
  double* values;
  std::uint32_t *keys, *used_keys;
  BinSums* bin_sums;
};

}  // namespace sortie
