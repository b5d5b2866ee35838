#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "kernels/backend/stats/repeats.hpp"
#include "kernels/backend/stats/sums.hpp"

namespace sortie {

/// The values of one bin.
struct BinSummary {
  std::uint64_t count = 0;
  double least = 0, most = 0, mean = 0;
  double scatter = 0;  // The sum of squared deviations from `mean`.
};

/// Everything kept of a metric: a histogram whose bins hold exact sums. Its memory follows the
/// spread of the values, not their number, and it is the same whatever the order in which they
/// came.
class Distribution {
 public:
  void add(double value) { add(bin_of(value), BinSums::of(value)); }
  void add(Bin bin, const BinSums& sums) {
    if (bin >= kFirstAbsentBin) return;
    if (2 * bins_.size() >= places_.size()) grow();
    std::uint32_t& place = places_[slot_of(bin)];
    if (place == 0) {
      bins_.emplace_back(bin, BinSums());
      place = bins_.size();
    }
    BinSums& total = bins_[place - 1].second;
    total = total + sums;
  }
  /// Adds `value_at(0)` up to `value_at(count - 1)`.
  template <class ValueAt>
  void add_all(std::uint32_t count, const ValueAt& value_at) {
    merge_repeats(count, value_at, [&](double value, std::uint32_t repeats) {
      add(bin_of(value), BinSums::of(value, repeats));
    });
  }
  void merge(const Distribution& other);
  bool operator==(const Distribution& other) const;

  /// In no set order.
  [[nodiscard]] const std::vector<std::pair<Bin, BinSums>>& sums() const { return bins_; }
  [[nodiscard]] BinSums sums_of(Bin bin) const;
  /// In ascending order.
  [[nodiscard]] std::vector<BinSummary> bins() const;

 private:
  /// The slot that holds a bin's place, or else the empty one that would.
  [[nodiscard]] std::size_t slot_of(Bin bin) const {
    constexpr std::uint32_t kGoldenRatio = 0x9E3779B1;
    std::size_t slot = std::uint64_t{as_unsigned(bin) * kGoldenRatio} * places_.size() >> 32;
    while (places_[slot] != 0 && bins_[places_[slot] - 1].first != bin)
      slot = (slot + 1) & (places_.size() - 1);
    return slot;
  }
  void grow();

  std::vector<std::pair<Bin, BinSums>> bins_;
  /// A hash table of their places, counted from 1. Every value of every mission passes through it,
  /// and std::unordered_map took longer than some missions do.
  std::vector<std::uint32_t> places_;
};

}  // namespace sortie
