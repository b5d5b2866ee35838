#include "host/results/comparisons.hpp"

#include "host/stats/input_error.hpp"

namespace sortie {

std::vector<Difference> estimate_differences(const Study& study, std::size_t case_index,
                                             const Sums& paired, Estimator& estimator) {
  std::vector<Difference> entries;
  if (study.design().baseline_of(case_index) == case_index) return entries;
  for (const MetricInfo& metric : study.kind().metrics) {
    Difference& entry =
        entries.emplace_back(Difference{.case_index = case_index, .metric = &metric});
    const auto estimate =
        paired.differences.empty()
            ? std::nullopt
            : estimator.of_metric(paired.differences[metric.column], Scale::kSigned);
    if (!estimate) continue;
    entry.estimate = *estimate;
    entry.reliable = estimate->reliable;
    entry.independent = estimate->n;
    if (paired.sampled) {
      const InputSamplingError error(paired.sampled->differences, metric.column, estimate->mean);
      error.widen(entry.estimate, {});
      entry.independent = error.replicates();
    }
    if (entry.estimate.se && estimate->events > 0 && entry.independent > 1)
      entry.p_value = t_p_value(estimate->mean / *entry.estimate.se, entry.independent);
  }
  return entries;
}

void Comparisons::for_each(const std::function<void(const Json&)>& visit) const {
  std::vector<double> p_values;
  for (const Difference& entry : entries_) {
    if (entry.p_value) p_values.push_back(*entry.p_value);
  }
  const std::vector<double> adjusted = holm_adjusted(p_values);

  auto next_adjusted = adjusted.begin();
  for (const Difference& entry : entries_) {
    const MeanEstimate& estimate = entry.estimate;
    const double p_holm = entry.p_value ? *next_adjusted++ : 1;
    const bool is_clear = entry.reliable && p_holm < 2 * kTail;
    visit({{"case", entry.case_index},
           {"baseline", study_.design().baseline_of(entry.case_index)},
           {"metric", entry.metric->name},
           {"n", estimate.n},
           {"difference", estimate.n > 0 ? Json(estimate.mean) : Json()},
           {"se", estimate.se ? Json(*estimate.se) : Json()},
           {"ci95", estimate.ci95 ? Json{estimate.ci95->low, estimate.ci95->high} : Json()},
           {"reliable", entry.reliable},
           {"p_value", entry.p_value ? Json(*entry.p_value) : Json()},
           {"p_holm", entry.p_value ? Json(p_holm) : Json()},
           {"significant", is_clear && !entry.is_censored()},
           {"censored", entry.is_censored()},
           {"direction_holds", is_clear && entry.only_higher_is_censored()}});
  }
}

}  // namespace sortie
