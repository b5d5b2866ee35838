#pragma once

// The results that depend on the study alone: the same bytes on any machine. They are written a
// case at a time, so that a large study is never all in memory as text.

#include <functional>
#include <string_view>
#include <vector>

#include "host/results/checkpoint.hpp"
#include "host/results/records.hpp"

namespace sortie {

using TextSink = std::function<void(std::string_view)>;

/// Where the results go. Each may be left out.
struct SummarySinks {
  TextSink summary_json{}, summary_csv{}, curves_csv{}, samples_csv{};
  /// Each of the `cases` of summary.json, with its sums: in any order, and on several threads at
  /// once.
  std::function<void(std::size_t index, const Json& each, const CaseSums& sums,
                     const Settings& scenario)>
      each_case{};
  /// And then each of its `comparisons`.
  std::function<void(const Json& comparison)> each_comparison{};
};

/// The rows that the sums of each case stand for.
std::vector<RecordCount> record_counts(const Study& study, const PackedGroups& groups);

/// Returns those counts too.
std::vector<RecordCount> write_summary(const Study& study, Checkpoint checkpoint,
                                       const SummarySinks& sinks, unsigned threads);

}  // namespace sortie
