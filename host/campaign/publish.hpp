#pragma once

#include <filesystem>
#include <vector>

#include "host/results/folder.hpp"
#include "host/results/summary.hpp"

namespace sortie {

struct Publication {
  /// Where the records are, if there are any, besides the folder's spool.
  std::vector<std::filesystem::path> record_files{};
  Json run{};  // Null leaves run.json as it is.
  unsigned threads = 1;
};

/// Writes a folder's results files from its checkpoint.
Digest publish_results(const ResultsFolder& folder, const Study& study, Checkpoint checkpoint,
                       const Publication& publication);

}  // namespace sortie
