#pragma once

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "host/stats/intervals.hpp"
#include "kernels/backend/stats/sums.hpp"

namespace sortie {

/// The values of one bin.
struct BinSummary {
  std::uint64_t count = 0;
  double least = 0, most = 0, mean = 0;
  double scatter = 0;  // The sum of squared deviations from `mean`.
};

std::uint64_t count_of(const std::vector<BinSummary>& bins);
/// There must be a bin, and they must ascend.
double mean_of(const std::vector<BinSummary>& bins);

/// Everything kept of a metric: a histogram whose bins hold exact sums. Its memory follows the
/// spread of the values, not their number, and it is the same whatever the order in which they
/// came.
class Distribution {
 public:
  /// So many rows of metrics stay in the first-level cache while their columns are read.
  static constexpr std::size_t kRowsAtOnce = 256;

  void add(double value) { add(bin_of(value), BinSums::of(value)); }
  void add(Bin bin, const BinSums& sums) {
    if (bin >= kFirstAbsentBin) return;
    const std::uint32_t place = place_of(bin);
    BinSums& total = bins_[place - 1].second;
    total = total + sums;
  }
  /// Adds one column of up to kRowsAtOnce rows, and returns the least and the most in it.
  Interval add_column(std::span<const double> rows, std::size_t width, std::size_t column);
  void merge(const Distribution& other);
  bool operator==(const Distribution& other) const;

  /// In no set order.
  [[nodiscard]] const std::vector<std::pair<Bin, BinSums>>& sums() const { return bins_; }
  [[nodiscard]] BinSums sums_of(Bin bin) const;
  /// In ascending order.
  [[nodiscard]] std::vector<BinSummary> bins() const;

 private:
  struct Slot {
    Bin bin = 0;
    std::uint32_t place = 0;  // In `bins_`, counted from 1.
  };

  /// The slot that holds a bin, or else the empty one that would.
  [[nodiscard]] std::size_t slot_of(Bin bin) const {
    constexpr std::uint32_t kGoldenRatio = 0x9E3779B1;
    std::size_t slot = std::uint64_t{as_unsigned(bin) * kGoldenRatio} * places_.size() >> 32;
    while (places_[slot].bin != bin && places_[slot].place != 0)
      slot = (slot + 1) & (places_.size() - 1);
    return slot;
  }
  /// 0 for a bin that holds nothing.
  [[nodiscard]] std::uint32_t find(Bin bin) const {
    if (!places_.empty()) return places_[slot_of(bin)].place;
    if (bins_.empty()) return 0;
    if (bins_.front().first == bin) return 1;
    return bins_.back().first == bin ? 2 : 0;
  }
  /// A bin that is new starts empty.
  std::uint32_t place_of(Bin bin) {
    const std::uint32_t place = find(bin);
    return place == 0 ? open(bin) : place;
  }
  std::uint32_t open(Bin bin);

  std::vector<std::pair<Bin, BinSums>> bins_;
  /// A hash table of their places, once there are more than two. Every value of every mission
  /// passes through it, and std::unordered_map takes longer than some missions do.
  std::vector<Slot> places_;
};

}  // namespace sortie
