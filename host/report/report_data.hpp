#pragma once

// What a report holds of one study. page/results.js reads it.

#include <filesystem>
#include <optional>
#include <vector>

#include "host/report/answer/answer.hpp"
#include "host/results/summary.hpp"

namespace sortie {

Json describe_metrics(const std::vector<MetricInfo>& metrics);

class ReportData {
 public:
  static constexpr std::size_t kMostWholeCases = 1200;
  static constexpr std::size_t kMostShownCases = 10'000;

  /// Where a page has several `studies`, they share its room, and it draws no case's details.
  ReportData(const Study& study, const Identity& identity, std::size_t studies = 1);

  /// For `write_summary`, which fills it.
  SummarySinks sinks();
  Json finish(const std::filesystem::path& folder, const Json& run);

 private:
  void add_case(std::size_t index, const Json& each, const CaseSums& sums,
                const Settings& scenario);
  void add_comparison(const Json& comparison);

  const Study& study_;
  Json head_;
  bool alone_;
  bool lean_;  // It has so many cases that there is room only for the headline metrics.
  std::vector<MetricInfo> metrics_;
  std::vector<Json> cases_;
  Answer answer_;
  std::size_t example_;  // The case of which one mission is drawn.
  std::optional<Settings> example_scenario_;
};

}  // namespace sortie
