#pragma once

// Reduces a batch's outcomes where they lie, so that only sums leave the device. The Thrust policy
// says where that is: the emulator runs this same code on the host. All metrics go through each
// call together, since a small batch pays for the number of calls.

#include <thrust/functional.h>
#include <thrust/iterator/transform_iterator.h>
#include <thrust/reduce.h>
#include <thrust/sort.h>
#include <thrust/tabulate.h>

#include <cstddef>
#include <cstdint>
#include <vector>

#include "host/backend/gpu.hpp"

namespace sortie {
namespace reduction {

// A value's key is its column, over its bin made positive.
inline constexpr int kBinBits = 64 - kResidualBits;
inline constexpr Bin kBinOffset = 1 << (kBinBits - 1);

struct KeyOfValue {
  const double* values;
  std::size_t columns;
  SORTIE_INLINE std::uint32_t operator()(std::size_t index) const {
    return static_cast<std::uint32_t>(index % columns << kBinBits) +
           as_unsigned(bin_of(values[index]) + kBinOffset);
  }
};

struct ToSums {
  SORTIE_INLINE BinSums operator()(double value) const { return BinSums::of(value); }
};

struct AddCurveSample {
  const CurveSample* samples;
  SORTIE_INLINE void operator()(CurveSums& sums, std::size_t /*row*/, std::size_t index) const {
    sums = sums + CurveSums::of(samples[index]);
  }
};

struct OfferValue {
  const double* values;
  std::uint64_t first_mission;
  SORTIE_INLINE void operator()(Extremes& extremes, std::size_t row, std::size_t index) const {
    extremes.offer(values[index], first_mission + row);
  }
};

/// Neighbouring threads fold neighbouring columns of one chunk of rows, so their reads coalesce.
template <class T, class Add>
struct FoldOfChunk {
  Add add;
  std::size_t rows, columns;
  SORTIE_INLINE T operator()(std::size_t index) const {
    const std::size_t first = index / columns * ReductionScratch::kRowsPerChunk;
    T total{};
    for (std::size_t row = first; row < min(first + ReductionScratch::kRowsPerChunk, rows); ++row)
      add(total, row, row * columns + index % columns);
    return total;
  }
};

template <class T>
struct SumOfChunks {
  const T* of_chunks;
  std::size_t chunks, columns;
  SORTIE_INLINE T operator()(std::size_t column) const {
    T total{};
    for (std::size_t chunk = 0; chunk < chunks; ++chunk)
      total = total + of_chunks[chunk * columns + column];
    return total;
  }
};

template <class T>
std::vector<T> download(Gpu& gpu, const T* on_device, std::size_t count) {
  std::vector<T> values(count);
  gpu.copy(values.data(), on_device, count * sizeof(T));
  return values;
}

template <class Policy, class T, class Add>
void fold_columns(const Policy& policy, Gpu& gpu, std::size_t rows, const Add& add,
                  ReductionScratch::Partials<T> partials, std::vector<T>& totals) {
  const std::size_t columns = totals.size();
  if (columns == 0) return;
  const std::size_t chunks = ReductionScratch::chunks_for(rows);
  thrust::tabulate(policy, partials.of_chunks, partials.of_chunks + chunks * columns,
                   FoldOfChunk<T, Add>{add, rows, columns});
  thrust::tabulate(policy, partials.totals, partials.totals + columns,
                   SumOfChunks<T>{partials.of_chunks, chunks, columns});
  add_each(totals, download(gpu, partials.totals, columns));
}

}  // namespace reduction

template <class Policy>
void reduce_batch(const Policy& policy, Gpu& gpu, const Batch& batch,
                  const ReductionScratch& scratch, Tally& tally) {
  using namespace reduction;
  tally.missions += batch.missions;
  fold_columns(policy, gpu, batch.missions, AddCurveSample{batch.curves}, scratch.curves,
               tally.curves);
  fold_columns(policy, gpu, batch.missions, OfferValue{batch.metrics, batch.first_mission},
               scratch.extremes, tally.extremes);

  const std::size_t count = batch.missions * tally.metrics.size();
  gpu.copy(scratch.values, batch.metrics, count * sizeof(double));
  thrust::tabulate(policy, scratch.keys, scratch.keys + count,
                   KeyOfValue{batch.metrics, tally.metrics.size()});
  thrust::sort_by_key(policy, scratch.keys, scratch.keys + count, scratch.values);
  const auto ends = thrust::reduce_by_key(policy, scratch.keys, scratch.keys + count,
                                          thrust::make_transform_iterator(scratch.values, ToSums()),
                                          scratch.used_keys, scratch.bin_sums);
  const std::vector<std::uint32_t> keys =
      download(gpu, scratch.used_keys, ends.first - scratch.used_keys);
  const std::vector<BinSums> sums = download(gpu, scratch.bin_sums, keys.size());
  for (std::size_t i = 0; i < keys.size(); ++i) {
    tally.metrics[keys[i] >> kBinBits].add(as_signed(keys[i] % (1U << kBinBits)) - kBinOffset,
                                           sums[i]);
  }
}

}  // namespace sortie
