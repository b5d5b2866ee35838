#pragma once

// What a device needs to reduce the outcomes of a batch where they lie, and what it gives back.

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "host/stats/sums.hpp"
#include "kernels/core/arena.hpp"

namespace sortie {

/// Rows of a batch that hold consecutive missions of one part. One thread goes through each column.
struct Chunk {
  static constexpr std::uint32_t kMostRows = kMissionsPerSummedItem;  // So such an item is a chunk.

  std::uint64_t first_mission;
  std::uint32_t first_row, rows;
  std::uint32_t part;
};

/// Consecutive chunks of one part, whose partial results one thread adds up.
struct ChunkGroup {
  static constexpr std::uint32_t kMostChunks = 64;

  std::uint32_t first_chunk, chunks;
  std::uint32_t part;
};

/// The most that a batch holds.
struct BatchSize {
  std::size_t cases = 1, metrics = 0, curve_samples = 0;  // The samples of the case with most.
  std::size_t rows = 0;                                   // Of each case.
  std::size_t ranges = 1;                                 // Of consecutive missions.
  bool is_paired = false, sums_curves = false;

  [[nodiscard]] std::size_t chunks() const { return rows / Chunk::kMostRows + ranges; }
  [[nodiscard]] std::size_t chunk_groups() const {
    return chunks() / ChunkGroup::kMostChunks + ranges;
  }
  /// The room for each case's curves.
  [[nodiscard]] std::size_t curve_words() const {
    return Needs{.curve_samples = static_cast<int>(curve_samples), .sums_curves = sums_curves}
        .curve_words(rows, chunks());
  }
  /// The cases, and then the differences of all but the first.
  [[nodiscard]] std::size_t series() const { return is_paired ? 2 * cases - 1 : cases; }
  [[nodiscard]] std::size_t values() const { return series() * rows * metrics; }
};

/// The device memory that reducing a batch works in.
struct ReductionScratch {
  struct Repeated {
    double value;
    std::uint32_t count;
  };

  /// A partial result for each chunk and column, and then for each group of chunks.
  template <class T>
  struct Partials {
    T *of_chunks, *of_groups;

    Partials(Arena& arena, const BatchSize& size, std::size_t columns)
        : of_chunks(arena.take<T>(size.chunks() * size.cases * columns)),
          of_groups(arena.take<T>(size.chunk_groups() * size.cases * columns)) {}
  };

  ReductionScratch(Arena& arena, const BatchSize& size)
      : chunks(arena.take<Chunk>(size.chunks())),
        groups(arena.take<ChunkGroup>(size.chunk_groups())),
        curves(arena, size, size.curve_samples),
        extremes(arena, size, size.metrics),
        count(arena.take<std::uint64_t>(1)),
        keys(arena.take<std::uint64_t>(size.values())),
        values(arena.take<Repeated>(size.values())),
        used_keys(arena.take<std::uint64_t>(size.values())),
        bin_sums(arena.take<BinSums>(size.values())) {}

  Chunk* chunks;
  ChunkGroup* groups;
  Partials<CurveSums> curves;
  Partials<Extremes> extremes;
  std::uint64_t* count;  // Of the keys.
  std::uint64_t* keys;
  Repeated* values;
  std::uint64_t* used_keys;
  BinSums* bin_sums;
};

/// A batch that has been flown.
struct Reduction {
  BatchSize size;
  std::vector<Chunk> chunks;
  // On the device. Each case has room for `size.rows` rows of the largest size.
  const double* metrics;
  const CurveSample* curves;
  ReductionScratch scratch;
  std::vector<std::span<Sums>> sums;  // What to add to: for each case, each part's.
};

}  // namespace sortie
