#pragma once

// Reduces a batch's outcomes where they lie, so that only sums leave the device. The Thrust policy
// says where that is: the emulator runs this same code on the host. All cases, parts and metrics go
// through each call together, since a small batch pays for the number of calls.

#include <thrust/for_each.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/transform_iterator.h>
#include <thrust/reduce.h>
#include <thrust/sort.h>
#include <thrust/tabulate.h>

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "host/backend/gpu.hpp"
#include "kernels/backend/stats/repeats.hpp"

namespace sortie {
namespace reduction {

/// One thread's share. Neighbouring threads take neighbouring columns, so their reads coalesce.
struct Place {
  std::size_t column, series, chunk;

  SORTIE_INLINE Place(std::size_t index, std::size_t columns, std::size_t all_series)
      : column(index % columns),
        series(index / columns % all_series),
        chunk(index / columns / all_series) {}
};

/// One column of one case in one chunk.
template <class T>
struct Column {
  const T* first;
  std::size_t stride;

  SORTIE_INLINE T operator()(std::uint32_t row) const { return first[row * stride]; }
};

struct Outcomes {
  BatchSize size;
  const Chunk* chunks;
  const double* metrics;
  const CurveSample* curves;
  std::size_t curve_words;
  std::array<std::uint32_t, cuda::kMostCases> curve_samples;  // Of each case.

  [[nodiscard]] SORTIE_INLINE Column<double> metric(std::size_t of_case, const Place& place) const {
    return {metrics + (of_case * size.rows + chunks[place.chunk].first_row) * size.metrics +
                place.column,
            size.metrics};
  }
};

struct SumCurve {
  Outcomes outcomes;

  SORTIE_INLINE CurveSums operator()(std::size_t index) const {
    const BatchSize& size = outcomes.size;
    const Place place(index, size.curve_samples, size.cases);
    const Chunk chunk = outcomes.chunks[place.chunk];
    const std::size_t samples = outcomes.curve_samples[place.series];
    if (place.column >= samples) return {};
    const CurveSample* const own = outcomes.curves + place.series * outcomes.curve_words;
    if (size.sums_curves)
      return reinterpret_cast<const CurveSums*>(own)[place.chunk * samples + place.column];
    const Column<CurveSample> column{own + chunk.first_row * samples + place.column, samples};
    CurveSums sums;
    for (std::uint32_t row = 0; row < chunk.rows; ++row) sums = sums + CurveSums::of(column(row));
    return sums;
  }
};

struct FindExtremes {
  Outcomes outcomes;

  SORTIE_INLINE Extremes operator()(std::size_t index) const {
    const Place place(index, outcomes.size.metrics, outcomes.size.cases);
    const Chunk chunk = outcomes.chunks[place.chunk];
    const Column<double> column = outcomes.metric(place.series, place);
    Extremes extremes;
    for (std::uint32_t row = 0; row < chunk.rows; ++row)
      extremes.offer(column(row), chunk.first_mission + row);
    return extremes;
  }
};

template <class T>
struct SumOfChunks {
  const T* of_chunks;
  const ChunkGroup* groups;
  std::size_t columns;  // Of all cases.

  SORTIE_INLINE T operator()(std::size_t index) const {
    const ChunkGroup group = groups[index / columns];
    T total{};
    for (std::size_t chunk = group.first_chunk; chunk < group.first_chunk + group.chunks; ++chunk)
      total = total + of_chunks[chunk * columns + index % columns];
    return total;
  }
};

// A value's key is the number of its histogram, over its bin made positive.
inline constexpr int kBinBits = 64 - kResidualBits;
inline constexpr Bin kBinOffset = 1 << (kBinBits - 1);

struct ListValues {
  Outcomes outcomes;
  ReductionScratch scratch;
  std::size_t all_series;

  SORTIE_INLINE void operator()(std::size_t index) const {
    const BatchSize& size = outcomes.size;
    const Place place(index, size.metrics, all_series);
    const Chunk chunk = outcomes.chunks[place.chunk];
    const std::uint64_t histogram =
        (chunk.part * all_series + place.series) * size.metrics + place.column;
    const bool is_difference = place.series >= size.cases;
    const Column<double> own =
        outcomes.metric(is_difference ? place.series - size.cases + 1 : place.series, place);
    const Column<double> baseline = outcomes.metric(0, place);
    merge_repeats(
        chunk.rows,
        [&](std::uint32_t row)
            SORTIE_LAMBDA { return is_difference ? own(row) - baseline(row) : own(row); },
        [&](double value, std::uint32_t count) SORTIE_LAMBDA {
          const std::uint64_t entry = add_across_teams(scratch.count, 1);
          scratch.keys[entry] = (histogram << kBinBits) + as_unsigned(bin_of(value) + kBinOffset);
          scratch.values[entry] = {.value = value, .count = count};
        });
  }
};

struct ToSums {
  SORTIE_INLINE BinSums operator()(const ReductionScratch::Repeated& repeated) const {
    return BinSums::of(repeated.value, repeated.count);
  }
};

template <class T>
std::vector<T> download(Gpu& gpu, const T* on_device, std::size_t count) {
  std::vector<T> values(count);
  gpu.copy(values.data(), on_device, count * sizeof(T));
  return values;
}

inline std::vector<ChunkGroup> groups_of(const std::vector<Chunk>& chunks) {
  std::vector<ChunkGroup> groups;
  for (std::uint32_t index = 0; index < chunks.size(); ++index) {
    if (groups.empty() || groups.back().part != chunks[index].part ||
        groups.back().chunks == ChunkGroup::kMostChunks)
      groups.push_back({.first_chunk = index, .chunks = 0, .part = chunks[index].part});
    ++groups.back().chunks;
  }
  return groups;
}

/// Adds what `of_chunk` gives for each of `columns` to that field of each tally.
template <class Policy, class T, class OfChunk>
void fold_columns(const Policy& policy, Gpu& gpu, const Reduction& batch,
                  const std::vector<ChunkGroup>& groups, std::size_t columns,
                  const OfChunk& of_chunk, ReductionScratch::Partials<T> partials,
                  std::vector<T> Tally::* field) {
  const std::size_t all_columns = batch.size.cases * columns;
  if (all_columns == 0) return;
  thrust::tabulate(policy, partials.of_chunks,
                   partials.of_chunks + batch.chunks.size() * all_columns, of_chunk);
  thrust::tabulate(policy, partials.of_groups, partials.of_groups + groups.size() * all_columns,
                   SumOfChunks<T>{partials.of_chunks, batch.scratch.groups, all_columns});
  const std::vector<T> terms = download(gpu, partials.of_groups, groups.size() * all_columns);
  std::size_t first = 0;
  for (const ChunkGroup& group : groups) {
    for (const std::span<Sums> parts : batch.sums) {
      add_each(parts[group.part].tally.*field, std::span(terms).subspan(first));
      first += columns;
    }
  }
}

template <class Policy>
void fill_histograms(const Policy& policy, Gpu& gpu, const Reduction& batch,
                     const Outcomes& outcomes) {
  const BatchSize& size = batch.size;
  const ReductionScratch& scratch = batch.scratch;
  gpu.clear(reinterpret_cast<std::byte*>(scratch.count), sizeof *scratch.count);
  thrust::for_each_n(policy, thrust::counting_iterator<std::size_t>(0),
                     batch.chunks.size() * size.series() * size.metrics,
                     ListValues{outcomes, scratch, size.series()});
  const std::uint64_t count = download(gpu, scratch.count, 1).front();
  thrust::sort_by_key(policy, scratch.keys, scratch.keys + count, scratch.values);
  const auto ends = thrust::reduce_by_key(policy, scratch.keys, scratch.keys + count,
                                          thrust::make_transform_iterator(scratch.values, ToSums()),
                                          scratch.used_keys, scratch.bin_sums);
  const std::vector<std::uint64_t> keys =
      download(gpu, scratch.used_keys, ends.first - scratch.used_keys);
  const std::vector<BinSums> bins = download(gpu, scratch.bin_sums, keys.size());
  for (std::size_t i = 0; i < keys.size(); ++i) {
    const auto [column, series, part] = Place(keys[i] >> kBinBits, size.metrics, size.series());
    Distribution& histogram = series < size.cases
                                  ? batch.sums[series][part].tally.metrics[column]
                                  : batch.sums[series - size.cases + 1][part].differences[column];
    histogram.add(static_cast<Bin>(keys[i] % (1U << kBinBits)) - kBinOffset, bins[i]);
  }
}

}  // namespace reduction

template <class Policy>
void reduce_batch(const Policy& policy, Gpu& gpu, const Reduction& batch) {
  using namespace reduction;
  const ReductionScratch& scratch = batch.scratch;
  const std::vector<ChunkGroup> groups = groups_of(batch.chunks);
  gpu.upload(scratch.chunks, batch.chunks);
  gpu.upload(scratch.groups, groups);
  Outcomes outcomes{.size = batch.size,
                    .chunks = scratch.chunks,
                    .metrics = batch.metrics,
                    .curves = batch.curves,
                    .curve_words = batch.size.curve_words(),
                    .curve_samples = {}};
  for (std::size_t place = 0; place < batch.sums.size(); ++place) {
    outcomes.curve_samples.at(place) = batch.sums[place].front().tally.curves.size();
    for (const Chunk& chunk : batch.chunks)
      batch.sums[place][chunk.part].tally.missions += chunk.rows;
  }
  fold_columns(policy, gpu, batch, groups, batch.size.curve_samples, SumCurve{outcomes},
               scratch.curves, &Tally::curves);
  fold_columns(policy, gpu, batch, groups, batch.size.metrics, FindExtremes{outcomes},
               scratch.extremes, &Tally::extremes);
  fill_histograms(policy, gpu, batch, outcomes);
}

}  // namespace sortie
