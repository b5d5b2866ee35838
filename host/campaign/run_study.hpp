#pragma once

#include <filesystem>
#include <functional>

#include "host/campaign/campaign.hpp"
#include "host/campaign/deadline.hpp"
#include "host/campaign/executor_pool.hpp"
#include "host/results/summary.hpp"

namespace sortie {

struct RunOptions {
  std::filesystem::path folder{};  // results/<name> if empty.
  Shard shard{};
  Deadline deadline{};
  bool records = false;
  bool overwrite = false;
  unsigned threads = 1;              // For writing the results.
  std::function<void()> on_start{};  // Once the folder is known to be usable.
  Watchers watchers{};
};

struct RunResult {
  std::filesystem::path folder;
  Json answer;  // As host/report/answer/answer.hpp describes it.
  Json run;     // Null if nothing was flown.
  bool finished = false;
};

/// Flies what a results folder lacks of a study, and writes its files. Bad input throws before
/// anything is changed.
RunResult run_study(const Study& study, ExecutorPool pool, const RunOptions& options);

}  // namespace sortie
