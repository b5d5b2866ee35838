#pragma once

#include <filesystem>
#include <vector>

#include "host/results/folder.hpp"
#include "host/results/summary.hpp"

namespace sortie {

struct Publication {
  RecordSources records{};
  Json run{};  // For the report, and for run.json unless it `keeps_run`.
  bool keeps_run = false;
  std::function<void()> before_replacing{};  // Once all the new files are on the disk.
  unsigned threads = 1;
};

/// Writes a folder's results files from its checkpoint, and returns the study's answer.
Json publish_results(const ResultsFolder& folder, const Study& study, Checkpoint checkpoint,
                     const Publication& publication);

}  // namespace sortie
