#include "host/stats/distribution.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdlib>

#include "host/stats/wide_integer.hpp"
#include "kernels/backend/stats/repeats.hpp"

namespace sortie {
namespace {

BinSummary summarize(Bin bin, const BinSums& sums) {
  const auto value_at = [&](std::uint64_t residual) {
    return same_bits<double>(static_cast<std::uint64_t>(std::abs(bin)) << kResidualBits | residual);
  };
  const double unit = value_at(1) - value_at(0);
  const auto count = static_cast<double>(sums.count);
  const auto above_least = static_cast<double>(sums.residuals - Uint128{sums.least} * sums.count);
  const Uint256 spread =
      Uint256(sums.squares) * sums.count - Uint256(sums.residuals) * sums.residuals;

  const double least = value_at(sums.least);
  const double most = value_at(sums.most);
  const double mean = least + above_least / count * unit;
  const double scatter = as_double(spread) / count * unit * unit;
  if (bin < 0)
    return {.count = sums.count, .least = -most, .most = -least, .mean = -mean, .scatter = scatter};
  return {.count = sums.count, .least = least, .most = most, .mean = mean, .scatter = scatter};
}

}  // namespace

std::uint64_t count_of(const std::vector<BinSummary>& bins) {
  std::uint64_t count = 0;
  for (const BinSummary& bin : bins) count += bin.count;
  return count;
}

double mean_of(const std::vector<BinSummary>& bins) {
  double sum = 0;
  for (const BinSummary& bin : bins) sum += static_cast<double>(bin.count) * bin.mean;
  return std::clamp(sum / static_cast<double>(count_of(bins)), bins.front().least,
                    bins.back().most);
}

Interval Distribution::add_column(std::span<const double> rows, std::size_t width,
                                  std::size_t column) {
  assert(!rows.empty() && rows.size() <= kRowsAtOnce * width);
  const auto count = static_cast<std::uint32_t>(rows.size() / width);
  const auto value_at = [&](std::size_t row) { return rows[row * width + column]; };
  const auto bits_at = [&](std::size_t row) { return same_bits<std::uint64_t>(value_at(row)); };
  Interval ends{.low = HUGE_VAL, .high = -HUGE_VAL};
  const auto widen_ends = [&](double value) {
    ends = {.low = std::min(ends.low, value), .high = std::max(ends.high, value)};
  };
  const auto take = [&](double value, std::uint32_t repeats) {
    add(bin_of(value), BinSums::of(value, repeats));
    widen_ends(value);
  };

  // Most columns hold one value or two, which need only be counted.
  const std::uint64_t first = bits_at(0);
  std::uint32_t row = 1;
#pragma GCC unroll 4
  while (row < count && bits_at(row) == first) ++row;
  const std::uint64_t second = bits_at(std::min(row, count - 1));
  std::uint32_t firsts = row;
#pragma GCC unroll 4
  for (; row < count; ++row) {
    const std::uint64_t bits = bits_at(row);
    if (std::min(bits ^ first, bits ^ second) != 0) break;
    firsts += static_cast<std::uint32_t>(bits == first);
  }
  if (row == count) {
    take(same_bits<double>(first), firsts);
    if (firsts < count) take(same_bits<double>(second), count - firsts);
    return ends;
  }
  // Values with few digits are counts, which often repeat.
  if (static_cast<std::uint32_t>(first | second | bits_at(row)) == 0) {
    merge_repeats(count, value_at, take);
    return ends;
  }

  // All places are found before any sum changes, so that the processor can seek several at once.
  std::array<std::uint32_t, kRowsAtOnce> places;
  for (row = 0; row < count; ++row)
    places[row] = bin_of(value_at(row)) < kFirstAbsentBin ? place_of(bin_of(value_at(row))) : 0;
  for (row = 0; row < count; ++row) {
    if (places[row] == 0) continue;
    BinSums& total = bins_[places[row] - 1].second;
    total = total + BinSums::of(value_at(row));
    widen_ends(value_at(row));
  }
  return ends;
}

std::uint32_t Distribution::open(Bin bin) {
  constexpr std::size_t kSlotsPerBin = 8;  // At least, so that few share one.
  constexpr std::size_t kFirstRoom = 16;   // So that a small case allocates once.
  if (bins_.empty()) bins_.reserve(2);
  if (bins_.size() == 2) bins_.reserve(kFirstRoom);
  bins_.emplace_back(bin, BinSums());
  if (bins_.size() <= 2) return bins_.size();

  const bool is_full = kSlotsPerBin * bins_.size() > places_.size();
  if (is_full) places_.assign(std::bit_ceil(kSlotsPerBin * bins_.capacity()), {});
  for (std::uint32_t index = is_full ? 0 : bins_.size() - 1; index < bins_.size(); ++index)
    places_[slot_of(bins_[index].first)] = {.bin = bins_[index].first, .place = index + 1};
  return bins_.size();
}

BinSums Distribution::sums_of(Bin bin) const {
  const std::uint32_t place = find(bin);
  return place == 0 ? BinSums() : bins_[place - 1].second;
}

bool Distribution::operator==(const Distribution& other) const {
  return bins_.size() == other.bins_.size() && std::ranges::all_of(bins_, [&](const auto& each) {
           return other.sums_of(each.first) == each.second;
         });
}

void Distribution::merge(const Distribution& other) {
  for (const auto& [bin, sums] : other.bins_) add(bin, sums);
}

std::vector<BinSummary> Distribution::bins() const {
  std::vector<BinSummary> bins;
  bins.reserve(bins_.size());
  for (const auto& [bin, sums] : bins_) bins.push_back(summarize(bin, sums));
  std::ranges::sort(bins, {}, &BinSummary::least);
  return bins;
}

}  // namespace sortie
