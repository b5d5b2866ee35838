#include "host/report/answer/answer.hpp"

#include <algorithm>

#include "host/report/answer/exhibits.hpp"
#include "host/report/answer/sentences.hpp"

namespace sortie {

Answer::Answer(const Study& study)
    : findings_(study), largest_means_(study.kind().metrics.size()) {}

void Answer::add_case(std::size_t index, const Json& each) {
  findings_.cases[index] = Digest(each, findings_.statistics);
  if (findings_.cases.size() == 1) only_case_ = each;
  const std::scoped_lock lock(mutex_);
  for (const MetricInfo& metric : findings_.study.kind().metrics) {
    if (const Json& mean = each.at("metrics").at(metric.name).at("mean"); !mean.is_null())
      largest_means_[metric.column] =
          std::max(largest_means_[metric.column], std::abs(mean.get<double>()));
  }
}

void Answer::add_comparison(const Json& comparison) {
  if (findings_.shown.empty()) findings_.choose_shown();
  const auto [metric, quantile] = findings_.statistics[findings_.shown.front()];
  if (!quantile && comparison.at("metric").get_ref<const std::string&>() == metric->name)
    findings_.cases[comparison.at("case")].differs_from_baseline = comparison.at("direction_holds");
}

Json Answer::finish() {
  if (findings_.shown.empty()) findings_.choose_shown();
  const Study& study = findings_.study;
  const Wording words(findings_);
  const bool has_flown = std::ranges::any_of(findings_.cases, &Digest::missions);
  Json answer{{"question", study.question()},
              {"sentences", has_flown ? answer_sentences(findings_, words)
                                      : std::vector<std::string>{"There is no answer yet."}},
              {"table", answer_table(findings_, words, only_case_)},
              {"chart", answer_chart(findings_, words)}};
  for (const std::size_t place : findings_.shown)
    answer["shown"].push_back(findings_.statistics[place].metric->name);
  for (const MetricInfo& metric : study.kind().metrics) {
    const auto [name, size] = words.unit_of(metric, largest_means_[metric.column]);
    if (name != "%" && size != 1) answer["units"][metric.name] = {name, size};
  }
  return answer;
}

}  // namespace sortie
