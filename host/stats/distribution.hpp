#pragma once

#include <cstdint>
#include <unordered_map>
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
    BinSums& total = bins_[bin];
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
  bool operator==(const Distribution&) const = default;

  [[nodiscard]] const std::unordered_map<Bin, BinSums>& sums() const { return bins_; }
  /// In ascending order.
  [[nodiscard]] std::vector<BinSummary> bins() const;

 private:
  std::unordered_map<Bin, BinSums> bins_;
};

}  // namespace sortie
