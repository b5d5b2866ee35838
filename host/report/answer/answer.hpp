#pragma once

// What a study found, for a reader who is no statistician. The terminal, the report and Python all
// show this one answer.

#include <mutex>

#include "host/report/answer/digest.hpp"

namespace sortie {

class Answer {
 public:
  explicit Answer(const Study& study);

  /// Those of summary.json. Cases may come in any order, and on several threads at once.
  void add_case(std::size_t index, const Json& each);
  void add_comparison(const Json& comparison);

  /// The `question`, its `sentences`, a `table` and a `chart` as exhibits.hpp describes them, the
  /// metrics `shown`, and the `units` of those metrics that are better shown in another.
  Json finish();

 private:
  Findings findings_;
  Json only_case_;
  std::mutex mutex_;
  std::vector<double> largest_means_;  // By column.
};

}  // namespace sortie
