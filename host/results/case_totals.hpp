#pragma once

// A checkpoint's sums, case by case.

#include <optional>
#include <string>
#include <vector>

#include "host/results/comparison_group.hpp"
#include "host/results/comparisons.hpp"
#include "host/results/ranking.hpp"
#include "host/results/records.hpp"
#include "host/results/shard.hpp"

namespace sortie {

struct StoredCase {
  std::string packed;  // On its own, since the cases' order is not the groups'.
  Round round;
  std::optional<Solving> solving;
  RecordCount records;
  std::string_view stop_reason;
  std::size_t stages_to_stop = SIZE_MAX;
  /// By metric: the stages before the first censored one.
  std::vector<std::uint8_t> uncensored_stages{};
};

struct CaseTotals {
  Case of_case;
  CaseSums sums;
  Sums total;
  std::vector<Difference> differences;
};

class StoredCases {
 public:
  StoredCases(const Study& study, PackedGroups packed, Shard shard);

  const StoredCase& operator[](std::size_t index) const { return cases_[index]; }
  [[nodiscard]] std::vector<RecordCount> record_counts() const;
  [[nodiscard]] CaseTotals totals_of(std::size_t index, Estimator& estimator) const;
  /// For the study's `rank`.
  [[nodiscard]] Standing standing_of(std::size_t index, Estimator& estimator) const;

 private:
  const Study& study_;
  std::vector<StoredCase> cases_;
};

}  // namespace sortie
