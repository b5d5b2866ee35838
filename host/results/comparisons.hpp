#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "host/stats/sums.hpp"
#include "host/study/study.hpp"

namespace sortie {

/// One metric of one case, less its baseline's in the same missions.
struct Difference {
  std::size_t case_index;
  const MetricInfo* metric;
  MeanEstimate estimate{};
  std::uint64_t independent = 0;  // Missions or, under `uncertain`, replicates.
  bool reliable = false;
  std::optional<double> p_value{};  // None where nothing ever differed, which is no test.
  bool case_censored = false, baseline_censored = false;  // In any of those missions.

  [[nodiscard]] bool is_censored() const { return case_censored || baseline_censored; }
  /// Censoring understates a metric, so it cannot have made a case higher than the other.
  [[nodiscard]] bool only_higher_is_censored() const {
    return estimate.mean > 0 ? !baseline_censored : !case_censored;
  }
};

/// None for a baseline. `paired` are the sums of the missions that both flew.
std::vector<Difference> estimate_differences(const Study& study, std::size_t case_index,
                                             const Sums& paired, Estimator& estimator);

/// The differences of a whole study, which are judged as one family.
class Comparisons {
 public:
  explicit Comparisons(const Study& study) : study_(study) {}

  void add(const std::vector<Difference>& more) {
    entries_.insert(entries_.end(), more.begin(), more.end());
  }

  /// Visits each of the `comparisons` of summary.json.
  void for_each(const std::function<void(const Json&)>& visit) const;

 private:
  const Study& study_;
  std::vector<Difference> entries_;
};

}  // namespace sortie
