#pragma once

// Reduces a batch's outcomes where they lie, so that only sums leave the device. The Thrust policy
// says where that is: the emulator runs this same code on the host.

#include <thrust/functional.h>
#include <thrust/iterator/transform_iterator.h>
#include <thrust/reduce.h>
#include <thrust/sort.h>
#include <thrust/tabulate.h>

#include <cstddef>
#include <vector>

#include "host/backend/gpu.hpp"
#include "host/backend/reduction_scratch.hpp"

namespace sortie {
namespace reduction {

struct MetricColumn {
  const double* top;
  std::size_t columns;
  SORTIE_INLINE double operator()(std::size_t row) const { return top[row * columns]; }
};

struct ToBin {
  SORTIE_INLINE Bin operator()(double value) const { return bin_of(value); }
};

struct ToSums {
  SORTIE_INLINE BinSums operator()(double value) const { return BinSums::of(value); }
};

/// Neighbouring threads sum neighbouring columns of one chunk of rows, so their reads coalesce.
struct SumOfChunk {
  const CurveSample* samples;
  std::size_t rows, columns;
  SORTIE_INLINE CurveSums operator()(std::size_t index) const {
    const std::size_t first = index / columns * ReductionScratch::kRowsPerChunk;
    return sum_column(samples + first * columns + index % columns,
                      lesser(ReductionScratch::kRowsPerChunk, rows - first), columns);
  }
};

struct SumOfChunks {
  const CurveSums* sums;
  std::size_t chunks, columns;
  SORTIE_INLINE CurveSums operator()(std::size_t column) const {
    CurveSums total;
    for (std::size_t chunk = 0; chunk < chunks; ++chunk)
      total = total + sums[chunk * columns + column];
    return total;
  }
};

template <class T>
std::vector<T> download(Gpu& gpu, const T* on_device, std::size_t count) {
  std::vector<T> values(count);
  gpu.copy(values.data(), on_device, count * sizeof(T));
  return values;
}

}  // namespace reduction

template <class Policy>
void reduce_batch(const Policy& policy, Gpu& gpu, const Batch& batch, std::byte* scratch,
                  Tally& tally) {
  using namespace reduction;
  const std::size_t rows = batch.missions;
  const std::size_t samples = tally.curves.size();
  const ReductionScratch layout(rows, samples);
  tally.missions += rows;

  auto* const values = reinterpret_cast<double*>(scratch + layout.values);
  auto* const bins = reinterpret_cast<Bin*>(scratch + layout.bins);
  auto* const bin_sums = reinterpret_cast<BinSums*>(scratch + layout.bin_sums);
  for (std::size_t column = 0; column < tally.metrics.size(); ++column) {
    thrust::tabulate(policy, values, values + rows,
                     MetricColumn{batch.metrics + column, tally.metrics.size()});
    thrust::sort(policy, values, values + rows);
    const auto keys = thrust::make_transform_iterator(values, ToBin());
    const auto ends =
        thrust::reduce_by_key(policy, keys, keys + rows,
                              thrust::make_transform_iterator(values, ToSums()), bins, bin_sums);
    const std::vector<Bin> used = download(gpu, bins, ends.first - bins);
    const std::vector<BinSums> sums = download(gpu, bin_sums, used.size());
    for (std::size_t i = 0; i < used.size(); ++i) tally.metrics[column].add(used[i], sums[i]);
  }

  if (samples == 0) return;
  auto* const chunk_sums = reinterpret_cast<CurveSums*>(scratch);
  auto* const totals = reinterpret_cast<CurveSums*>(scratch + layout.curve_totals);
  thrust::tabulate(policy, chunk_sums, chunk_sums + layout.chunks * samples,
                   SumOfChunk{batch.curves, rows, samples});
  thrust::tabulate(policy, totals, totals + samples,
                   SumOfChunks{chunk_sums, layout.chunks, samples});
  tally.add_curves(download(gpu, totals, samples));
}

}  // namespace sortie
