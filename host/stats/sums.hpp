#pragma once

#include <optional>
#include <span>
#include <vector>

#include "host/stats/sampled.hpp"

namespace sortie {

/// What is kept of some missions of one case.
struct Sums {
  Tally tally{0, 0};
  std::vector<Distribution> differences{};  // From the baseline, by metric; none if not paired.
  std::optional<SampledSums> sampled{};

  /// Both arrays have a row of metrics for each mission.
  void add_differences(std::span<const double> rows, std::span<const double> baseline_rows);
  void merge(const Sums& other);
  bool operator==(const Sums&) const = default;

  void write(ByteWriter& bytes) const;
  static Sums read(ByteReader& bytes);
};

}  // namespace sortie
